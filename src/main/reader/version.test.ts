import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const SOURCES = [
  'reader/*.ts',
  'page/words/*.ts',
  'page/{data-*,dates,documents,icalendar,script-data,links,main-content,topic}.ts',
];

test('the version is a hash of the code that reads records; renew it with: npx vitest run reader/version -u', async () => {
  const main = join(import.meta.dirname, '..');
  const files = globSync(SOURCES, { cwd: main }).filter((file) => !/\.test\.ts$|version\.ts$/.test(file));
  const hash = createHash('sha256');
  for (const file of files.map((each) => each.replaceAll('\\', '/')).sort()) {
    // A comment or a line break changes no reading.
    hash.update(readFileSync(join(main, file), 'utf8').replace(/^\s*(?:\/\/|\/?\*).*$|\s/gm, ''));
  }
  await expect(
    "/** Tells a new reading of a page from a change in it. version.test.ts writes it, from the reader's code. */\n" +
      `export const READER_VERSION = ${hash.digest().readUIntBE(0, 3)};\n`,
  ).toMatchFileSnapshot('version.ts');
});
