import { spawnSync } from 'node:child_process';

/** Runs a program in this terminal. If it fails, the script ends with the program's exit code. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs the npm that started this script, on this project even when that npm is installing globally. */
export function npm(args, options) {
  run(process.execPath, [process.env.npm_execpath, '--global=false', ...args], options);
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
