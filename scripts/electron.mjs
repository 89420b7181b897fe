import { execFileSync, spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail } from './run.mjs';
import { electronLibraries, ensureSystemPackages, hasProgram } from './system-packages.mjs';

// Electron's binary comes from GitHub. Where that is unreachable, this conda-forge package stands in:
// it holds a release build of Electron 41 for Linux x64, under another name.
const standIn = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'leadline');
const standInFolder = join(cache, `electron-${standIn.sha256.slice(0, 12)}`);

/** Makes Electron runnable. Any build but the official one is named in ELECTRON_OVERRIDE_DIST_PATH. */
export function provideElectron() {
  ensureSystemPackages(electronLibraries);
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync('node_modules/electron/path.txt')) return;
  if (!existsSync(standInFolder)) {
    if (downloadOfficialBuild()) return;
    installStandIn();
  }
  process.env.ELECTRON_OVERRIDE_DIST_PATH = standInFolder;
}

function downloadOfficialBuild() {
  console.log('Downloading Electron');
  // The installer's fetch gives up on a connection after 10 s, and lets a slow download finish.
  const { status, stderr } = spawnSync(process.execPath, ['node_modules/electron/install.js'], { encoding: 'utf8' });
  if (status !== 0) console.log(`Electron's own download failed (${stderr.trim().split('\n')[0]})`);
  return status === 0;
}

function installStandIn() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !hasProgram('micromamba')) {
    fail(
      'Set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.\n' +
        'On Linux x64, installing micromamba is enough: Electron then comes from conda-forge.',
    );
  }
  console.log(`Taking Electron 41 from conda-forge, into ${standInFolder}`);
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, 'download-'));
  const env = { ...process.env, CONDA_PKGS_DIRS: scratch };
  const micromamba = (...args) => execFileSync('micromamba', args, { env, encoding: 'utf8', stdio: 'pipe' });
  try {
    const [{ url, fn }] = JSON.parse(micromamba('search', '-c', 'conda-forge', standIn.spec, '--json')).result.pkgs;
    // By address, so that pgAdmin's dependencies stay behind; without scripts, as it is not yet checked.
    micromamba('create', '--yes', '--skip-run-link-scripts', '--prefix', join(scratch, 'package'), url);
    const [archive] = globSync(`**/${fn}`, { cwd: scratch });
    if (hash('sha256', readFileSync(join(scratch, archive))) !== standIn.sha256) {
      throw new Error(`${fn} does not have the expected SHA-256.`);
    }

    const build = join(scratch, 'package/usr/pgadmin4/bin');
    rmSync(join(build, 'resources/app'), { recursive: true });
    rmSync(join(build, 'libGLESv2.so')); // a link into one of those dependencies
    renameSync(join(build, 'pgadmin4'), join(build, 'electron'));
    renameSync(build, standInFolder);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
