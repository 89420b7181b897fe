// Times searches over a state's records, as the window asks for them: a page of rows, and then their count.
//   node bench/search.ts [--sources 3000] [--records 334]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { bigStore, load } from './big-store.ts';
import { storeIn, times } from './harness.ts';

const { values } = parseArgs({
  options: { sources: { type: 'string', default: '3000' }, records: { type: 'string', default: '334' } },
});
const [sources, records] = [Number(values.sources), Number(values.records)];
const PAGE = 200;
const ROUNDS = 5;
const GOAL_MS = 100;

const [{ prepareQuery, filterOptions }, { firstRecords, countRecords }, { findMeetings, findLapses }] =
  await Promise.all(['jobs/find-records.ts', 'records/search.ts', 'records/meetings.ts'].map(load));

/** The median processor time, which a busy machine does not stretch. */
function cpuMs(work: () => unknown, rounds = ROUNDS): number {
  const spent = times(rounds, () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.round(spent.sort((a, b) => a - b)[rounds >> 1]);
}

const queryOf = (search: string, where = {}, more = {}) => ({
  search,
  where: Object.entries(where).map(([field, text]) => ({ field, text })),
  ...more,
});
const QUERIES = {
  'every record': queryOf(''),
  'a rare word': queryOf('town-17.example'),
  'a word in a third of them': queryOf('minutes'),
  'a word in all of them': queryOf('meeting'),
  'one letter': queryOf('m'),
  'three common words': queryOf('zoning minutes 2014'),
  'a phrase': queryOf('"planning commission"'),
  'a common word in one Source': queryOf('agenda', { source: 'town-17' }),
  'a county, a body and a year': queryOf(
    '',
    { 'fields.County': 'County 7', body: 'Council' },
    { from: '2014', to: '2014' },
  ),
  'no match': queryOf('minutes zebra'),
};

const { store, runWeek } = bigStore(storeIn('search'), { sources, records });
runWeek();
const indexing = cpuMs(() => prepareQuery(store, queryOf('')), 1);
assert.equal(countRecords(store, queryOf('')), sources * records);

const rows = Object.entries(QUERIES).map(([search, query]) => ({
  search,
  matches: countRecords(store, query),
  'first page ms': cpuMs(() => firstRecords(store, query, PAGE)),
  'count ms': cpuMs(() => countRecords(store, query)),
}));
console.table(rows);
const fortnight = queryOf('', {}, { from: '2014-03-01', to: '2014-03-15' });
console.table([
  { job: `index ${sources * records} records, once`, ms: indexing },
  {
    job: "count every record by body, for that filter's list",
    ms: cpuMs(() => filterOptions(store, 'records', queryOf(''), 'body'), 1),
  },
  {
    job: `${findMeetings(store, fortnight).length} meetings of two weeks`,
    ms: cpuMs(() => findMeetings(store, fortnight), 1),
  },
  { job: 'what is missing', ms: cpuMs(() => findLapses(store, queryOf('')), 1) },
]);
const slowest = Math.max(...rows.map((row) => row['first page ms']));
console.log(`The slowest first page took ${slowest} ms. The goal is ${GOAL_MS}.`);
store.close();
