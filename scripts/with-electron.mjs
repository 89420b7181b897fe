// Runs a Node script with a real Electron and, where there is no display, a virtual one.
import { hasDisplay } from './display.mjs';
import { provideElectron } from './electron.mjs';
import { run } from './run.mjs';
import { ensureSystemPackages, virtualDisplay } from './system-packages.mjs';

const script = process.argv.slice(2);

provideElectron();
if (hasDisplay) {
  run(process.execPath, script);
} else {
  ensureSystemPackages(virtualDisplay);
  run('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1920x1200x24', process.execPath, ...script]);
}
