import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

/** The first shell block under a heading of docs/install.md. */
function documentedCommands(heading) {
  const [, section] = readFileSync('docs/install.md', 'utf8').split(`# ${heading}\n`);
  return /```sh\n(.*?)```/s.exec(section)[1];
}

/** The working tree as a new repository: uncommitted changes and all, but no node_modules and no build. */
function cloneWorkingTree(clone) {
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).toString();
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(clone, file));
  const git = (...args) => execFileSync('git', args, { cwd: clone, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=test', '-c', 'user.email=', '-c', 'commit.gpgsign=false', 'commit', '-m', 'Snapshot');
}

/** Someone with Node 20, a fresh clone and a global npm folder of their own. */
export async function newcomer() {
  const home = mkdtempSync(join(tmpdir(), 'leadline-shipping-'));
  const clone = join(home, 'clone');
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE$|NODE_ENV$|INIT_CWD$)/.test(name));
  const systemPath = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [join(home, 'global/bin'), join(home, 'node20/node_modules/.bin'), ...systemPath].join(delimiter),
    LEADLINE_STORE: join(home, 'store.sqlite'),
    XDG_CONFIG_HOME: join(home, 'config'),
    npm_config_prefix: join(home, 'global'),
    npm_config_prefer_offline: 'true',
  };
  const shell = (commands, cwd = home) => promisify(execFile)('bash', ['-ec', commands], { cwd, env });

  cloneWorkingTree(clone);
  await shell('npm install --prefix node20 node@20');
  return {
    home,
    clone,
    env,
    shell,
    follow: (heading) => shell(documentedCommands(heading), clone),
    deleteClone: () => rmSync(clone, { recursive: true }),
    leave: () => rmSync(home, { recursive: true }),
  };
}
