// Prints what each of the reader's rules decides on captured pages, and how often rightly: score-rules.mjs FOLDER
// FOLDER/pages/*/ holds page.html.gz, and page.json with the page's `url` and its true `documents`.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Page } from '../src/main/page/page.ts';
import { recordsOn } from '../src/main/reader/records.ts';

const identity = (url) => new URL(url).href.replace(/^https?:\/\/(?:www\.)?|#.*/g, '');
const headers = { 'content-type': 'text/html; charset=utf-8' };
const scores = new Map();

function count(field, rule, column) {
  const key = `${field} by ${rule}`;
  if (!scores.has(key)) scores.set(key, { decided: 0, right: 0, wrong: 0, lost: 0, 'lost, though right': 0 });
  scores.get(key)[column]++;
}

for (const file of globSync(join(process.argv[2], 'pages/*/page.json'))) {
  const { url, documents } = JSON.parse(readFileSync(file, 'utf8'));
  const truths = new Map(documents.map((truth) => [identity(truth.url), truth]));
  const bytes = gunzipSync(readFileSync(join(dirname(file), 'page.html.gz')));
  for (const record of recordsOn(new Page({ request: 0, url, status: 200, headers, bytes }))) {
    for (const [field, { rule, rivals = [] }] of Object.entries(record.reasons ?? {})) {
      const truth = truths.get(identity(record.url))?.[field];
      count(field, rule, 'decided');
      if (truth) count(field, rule, truth === record[field] ? 'right' : 'wrong');
      for (const rival of rivals) count(field, rival.rule, rival.value === truth ? 'lost, though right' : 'lost');
    }
  }
}
console.table(Object.fromEntries([...scores].sort(([a], [b]) => a.localeCompare(b))));
