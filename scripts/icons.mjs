// Renders build/icon.svg at the sizes that Linux desktops ask for. The largest makes the macOS and Windows icons.
import { run } from './run.mjs';
import { ensureSystemPackages } from './system-packages.mjs';

ensureSystemPackages({ 'rsvg-convert': 'librsvg2-bin' });
for (const size of [16, 32, 48, 64, 128, 256, 512, 1024]) {
  run('rsvg-convert', [`--width=${size}`, `--output=build/icons/${size}x${size}.png`, 'build/icon.svg']);
}
