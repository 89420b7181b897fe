// Holds the robots.txt wrapper against Google's robotstxt-spec-test suite, given as JSON: check-robots.mjs FILE
import { readFileSync } from 'node:fs';
import { readRobots } from '../src/main/authority/robots.ts';

/** Where the suite and RFC 9309 part, by the end of each case's id. */
const EXPLAINED = {
  'Google reads broken byte order marks': 'BOM-characters#2 BOM-characters#3 BOM-characters#5',
  "Google cuts an agent's name at a digit or a star":
    '369883#7 369883#8 369883#9 369883#10 860237#9 860237#10 701159#6',
  'a parsed address holds no raw non-ASCII': 'non-ascii-paths#3 non-ascii-paths#5',
  'the RFC always allows /robots.txt': '327748#6 369883#6',
  'the RFC decodes unreserved characters': 'non-ascii-paths#6',
};
const explained = Object.values(EXPLAINED).flatMap((ids) => ids.split(' '));

const cases = JSON.parse(readFileSync(process.argv[2], 'utf8')).cases.filter(
  ({ id, googleOnly }) => !googleOnly && !explained.includes(id.split('/').at(-1)),
);
const failed = cases.filter(({ robotsBase64, userAgent, url, allowed }) => {
  const address = new URL(url);
  const response = { status: 200, bytes: Buffer.from(robotsBase64, 'base64') };
  return readRobots(address.origin, response, userAgent).allows(address) !== allowed;
});
for (const { id } of failed) console.log(`FAIL ${id}`);
console.log(`robots: ${cases.length - failed.length} passed, ${failed.length} failed, ${explained.length} skipped`);
process.exitCode = failed.length ? 1 : 0;
