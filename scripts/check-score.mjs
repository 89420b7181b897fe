// Runs a scorer, and holds the JSON on its last line to some bounds: check-score.mjs SCORER 'found>=0.98' 'counts.wrong<=0'
import { execFileSync } from 'node:child_process';
import { fail } from './run.mjs';

const [scorer, ...written] = process.argv.slice(2);
const bounds = written.map((bound) => /^([\w.]+)(>=|<=)([\d.]+)$/.exec(bound) ?? fail(`Not a bound: ${bound}`));

const output = execFileSync(process.execPath, [scorer], { encoding: 'utf8' }).trim();
console.log(output);
const score = JSON.parse(output.split('\n').at(-1));

for (const [bound, path, comparison, limit] of bounds) {
  const figure = path.split('.').reduce((within, key) => within?.[key], score);
  if (comparison === '>=' ? figure >= Number(limit) : figure <= Number(limit)) continue;
  console.log(`FAIL ${bound}: it is ${figure}`);
  process.exitCode = 1;
}
