// Holds the reader to its figures on captured pages of records: check-documents.mjs FOLDER
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const AT_LEAST = { pagesAnswered: 0.97, documentsFound: 0.97, datesRight: 0.98, kindsRight: 0.95 };
const AT_MOST = { datesWrong: 0.005, kindsWrong: 0.01, falseAnswers: 0, noReport: 0 };

const output = execFileSync(process.execPath, [join(process.argv[2], 'score.mjs')], { encoding: 'utf8' }).trim();
console.log(output);
const score = JSON.parse(output.split('\n').at(-1));
const misses = [
  ...Object.entries(AT_LEAST).filter(([name, least]) => !(score[name] >= least)),
  ...Object.entries(AT_MOST).filter(([name, most]) => !(score[name] <= most)),
];
for (const [name, bound] of misses) console.log(`FAIL ${name} is ${score[name]}, and its bound is ${bound}`);
process.exitCode = misses.length ? 1 : 0;
