// Brings node_modules in line with the lock file. This is the one script that runs on the system's Node: it
// installs the `node` package, which npm then puts first on the PATH of every other.
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { npm } from './run.mjs';
import { ensureSystemPackages, nodeLibraries } from './system-packages.mjs';

const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function isUpToDate() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn('package-lock.json'))
    .filter(([path, { optional }]) => path !== '' && !optional)
    .every(([path, { version }]) => installed[path]?.version === version);
}

// A linked node_modules belongs to another checkout.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();

if (!isLinked && !isUpToDate()) {
  ensureSystemPackages(nodeLibraries);
  console.log('Installing dependencies');
  // Not `npm ci`: it empties node_modules, and Windows will not delete the Node that may be running this.
  npm(['install', '--no-save', '--include=dev', '--loglevel=error'], {
    env: { ...process.env, LEADLINE_SETTING_UP: '1' },
  });
}
