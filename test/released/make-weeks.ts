// Makes a store of three weeks' runs with a released CLI: node test/released/make-weeks.ts PATH/TO/cli.js COMMIT
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { releasedSites } from './sites.ts';
import { WEEKS } from './town.ts';

const [cli, commit] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'leadline-released-'));
const proxy = await releasedSites();

async function run(...lines) {
  for (const line of lines) {
    const options = {
      cwd: folder,
      env: { ...process.env, ...proxy.env },
      stdio: ['ignore', 'ignore', 'inherit'] as any,
    };
    await once(
      spawn(process.execPath, [resolve(cli), ...line.split(' '), '--store', 'store.sqlite'], options),
      'close',
    );
  }
}

// The first release read no plain page, and had no lists, notes or --documents.
const isFirst = commit === 'd678e95';
writeFileSync(join(folder, 'list.csv'), 'Name,County,Website\nTown of Elm,Kent,http://elm.example/agendas\n');
if (!isFirst) await run('investigate --from list.csv');
await run(
  `source add elm --site http://elm.example/${isFirst ? 'files/' : 'agendas'}`,
  `source add oak --site http://oak.example/ --strategy sitemap${isFirst ? '' : ' --documents'}`,
);
if (!isFirst) await run('note elm Weekly');
for (const week of [() => {}, ...WEEKS]) {
  for (const site of [proxy.sites.elm, proxy.sites.oak]) week(site);
  await run('enumerate elm --rps 0', 'enumerate oak --rps 0');
}
const store = gzipSync(readFileSync(join(folder, 'store.sqlite')));
writeFileSync(join(import.meta.dirname, `fixtures/weeks-${commit}.sqlite.gz`), store);
proxy.close();
rmSync(folder, { recursive: true });
