// Opens the window or, with no display, shows the same work in the terminal.
import { hasDisplay } from './display.mjs';
import { provideElectron } from './electron.mjs';
import { run } from './run.mjs';

if (hasDisplay) {
  provideElectron();
  // Chromium refuses to start as root with its sandbox on.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  run(process.execPath, ['node_modules/electron/cli.js', '.', ...sandbox, ...process.argv.slice(2)]);
} else {
  console.log('There is no display, so the window cannot open. Here are the sample hosts in the terminal instead.');
  console.log('\n$ leadline investigate --samples\n');
  run(process.execPath, ['out/main/cli.js', 'investigate', '--samples']);
}
