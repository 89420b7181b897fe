import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { scratch } from '#test/cli';
import { scratchStore } from '#test/sources';
import { readHostList } from '../../src/main/intake/host-list.ts';
import { coverageOf } from '../../src/main/sources/coverage.ts';
import { keepList } from '../../src/main/sources/keep-list.ts';
import { ELM_LIST } from './elm.ts';

test("a released store's row keeps its columns, note and Sources, and then keeps them at a new site", async () => {
  const path = join(scratch(), 'store.sqlite');
  writeFileSync(path, gunzipSync(readFileSync(join(import.meta.dirname, 'fixtures/elm.sqlite.gz'))));
  const store = scratchStore(path);
  const sources = ['elm-budget', 'elm-meetings'];
  const row = { fields: { Name: 'Town of Elm', County: 'Kent' }, note: 'Ask for Ada', sources, records: 14 };
  expect(coverageOf(store)).toMatchObject([{ ...row, status: 'covered' }]);

  keepList(store, (await readHostList(ELM_LIST.replace('elm.example', 'city.example'))).entries, 'list.csv');
  expect(coverageOf(store)).toMatchObject([{ ...row, sites: ['http://city.example/'], formerSources: sources }]);
});
