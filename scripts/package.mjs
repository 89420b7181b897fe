// Runs electron-builder on the same Electron that the tests run on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { provideElectron } from './electron.mjs';
import { run } from './run.mjs';

const args = ['node_modules/electron-builder/cli.js', '--publish=never', ...process.argv.slice(2)];

provideElectron();
const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH;
if (folder) {
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  args.push(`--config.electronDist=${folder}`, `--config.electronVersion=${version}`);
}
run(process.execPath, args);
