import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, run } from './run.mjs';

// Each table maps a library or a program to the Debian package that holds it.
export const nodeLibraries = { 'libatomic.so.1': 'libatomic1' };
export const electronLibraries = {
  'libgtk-3.so.0': 'libgtk-3-0t64 | libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2t64 | libasound2',
  'libgbm.so.1': 'libgbm1',
};
export const virtualDisplay = { 'xvfb-run': 'xvfb', xauth: 'xauth' };
export const testPrograms = {
  nginx: 'nginx-light',
  apache2: 'apache2-bin',
  wget: 'wget',
  openssl: 'openssl',
};

/** On Linux, installs whatever is missing when root; anyone else is given the line that does. */
export function ensureSystemPackages(needs) {
  if (process.platform !== 'linux') return;
  const missing = Object.keys(needs).filter((name) => !(name.includes('.so') ? hasLibrary(name) : hasProgram(name)));
  if (missing.length === 0) return;

  const packages = missing.map((name) => needs[name]).join(', ');
  if (process.getuid() !== 0 || !hasProgram('apt-get')) {
    fail(`Missing ${missing.join(', ')}. On Debian or Ubuntu:\n  sudo apt-get satisfy '${packages}'`);
  }
  console.log(`Installing ${packages}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['satisfy', '-qq', '--no-install-recommends', packages], { env });
}

export function hasProgram(name) {
  // Servers live in /usr/sbin, which Debian leaves off an ordinary user's PATH.
  return [...process.env.PATH.split(delimiter), '/usr/sbin'].some((folder) => existsSync(join(folder, name)));
}

function hasLibrary(name) {
  return execFileSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).includes(`\t${name} `);
}
