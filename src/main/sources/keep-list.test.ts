import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '#test/cli';
import { pinned } from '#test/sources';
import { nameIn } from '../../shared/model/fields.ts';
import { readHostList } from '../intake/host-list.ts';
import { importSources } from '../jobs/import-sources.ts';
import { noteOn, setNote } from '../jobs/notes.ts';
import { nextUndo, undo } from '../jobs/undo.ts';
import { openStore } from '../store/store.ts';
import { fieldsOver, writtenOfSource } from './fields.ts';
import { keepList } from './keep-list.ts';
import { noteOfHost } from './notes.ts';

const KENT = [
  'Id,Name,Site',
  '1,Town,town.gov',
  '2,Parks,town.gov',
  '3,Library,town.gov/library',
  '4,Fire,',
  '5,Port,port.gov',
];

function lists() {
  const store = openStore(join(scratch(), 'store.sqlite'));
  onTestFinished(() => store.close());
  return {
    store,
    open: async (lines, file) => keepList(store, (await readHostList(lines.join('\n'))).entries, file),
    rows: () => store.entries.all().map(({ fields, addresses }) => [...Object.values(fields), ...addresses].join(' ')),
  };
}

test('the same file again repeats nothing, and takes its edits, additions and deletions', async () => {
  const { open, rows } = lists();
  await open(KENT, 'kent.csv');
  const first = rows();
  await open(KENT, 'kent.csv');
  await open(KENT, 'kent (1).csv');
  await open(['town.gov', 'port.gov']);
  expect(rows()).toEqual(first);
  await open([KENT[0], '1,Town of A,town.gov', '4,Fire,fire.gov', KENT[3], '6,Water,water.gov'], 'kent.csv');
  expect(rows()).toEqual([
    '1 Town of A https://town.gov/',
    '4 Fire https://fire.gov/',
    '3 Library https://town.gov/library',
    '6 Water https://water.gov/',
  ]);
});

test('filling in most sites, or correcting most addresses, repeats no row', async () => {
  const { open, rows } = lists();
  await open(['Name,Site', 'Town,town.gov', 'Fire,', 'Port,'], 'kent.csv');
  await open(['Name,Site', 'Town,town.gov', 'Fire,fire.gov', 'Port,port.gov'], 'kent.csv');
  await open(['Name,Site', 'Town,town.gov/clerk', 'Fire,www.fire.gov', 'Port,port.gov'], 'kent.csv');
  expect(rows()).toEqual(['Town https://town.gov/clerk', 'Fire https://www.fire.gov/', 'Port https://port.gov/']);
});

test('a part of a list updates its own rows, and loses no other row or column', async () => {
  const { open, rows } = lists();
  await open(KENT, 'kent.csv');
  await open(['Name,Site,Phone', 'Port,port.gov,555'], 'kent.csv');
  await open([KENT[0], '1,Town of A,town.gov', KENT[2], KENT[3]]);
  expect(rows()).toEqual([
    '1 Town of A https://town.gov/',
    '2 Parks https://town.gov/',
    '3 Library https://town.gov/library',
    '4 Fire',
    '5 Port 555 https://port.gov/',
  ]);
});

test("another county's list of the same file name, ids and names replaces nothing", async () => {
  const { open, rows } = lists();
  await open(KENT, 'bodies.csv');
  await open([KENT[0], '1,Town,other.gov', '4,Fire,', '2,Port,harbour.gov'], 'bodies.csv');
  expect(rows()).toEqual(
    expect.arrayContaining(['1 Town https://town.gov/', '1 Town https://other.gov/', '5 Port https://port.gov/']),
  );
  await open(KENT, 'bodies.csv');
  expect(rows()).toHaveLength(8);
});

test('columns pass down each crumb, and to an inner page of the nearest listed place', async () => {
  const { store, open } = lists();
  await open(KENT, 'kent.csv');
  const port = store.seeds.put('port.gov', {});
  const portal = store.seeds.put('portal.example/port', {}, store.seeds.put('records.example', {}, port));
  const nameOf = (site, seedId = null) => fieldsOver(store, { site, seedId }).Name;
  expect(nameOf('https://portal.example/port', portal)).toBe('Port');
  expect(nameOf('http://www.town.gov/agendas?year=2020')).toBe('Town; Parks');
  expect(nameOf('https://town.gov/library/minutes/')).toBe('Library');
  expect(nameOf('https://town.gov/library-closures')).toBe('Town; Parks');
  expect(nameOf('https://portal.example/other')).toBeUndefined();
});

/** Imports a Source for each of `changes`, named s0, s1 and so on. */
async function imported(store, ...changes) {
  const { source } = await pinned();
  const sources = changes.map((each, at) => ({ ...source, id: `s${at}`, scope: each.site, ...each }));
  await importSources(store, { path: '', text: JSON.stringify({ version: 1, sources }) });
}

const TOWN = { Id: '1', Name: 'Town' };
const LOCAL = ['Id,Name,Site', '1,Town,town.localhost', '2,Port,port.localhost', '3,Ferry,port.localhost'];
const LOCAL_ROWS = [
  '1 Town https://town.localhost/',
  '2 Port https://port.localhost/',
  '3 Ferry https://port.localhost/',
];

test.each([
  ['its very address', [{ site: 'https://town.localhost/', fields: TOWN }]],
  ['two inner pages', ['budget', 'meetings'].map((path) => ({ site: `https://town.localhost/${path}`, fields: TOWN }))],
  ['a portal', [{ site: 'https://portal.localhost/', ledBy: 'https://town.localhost/clerk', fields: TOWN }]],
  ['a shared host', [{ site: 'https://port.localhost/minutes', fields: { Id: '2; 3', Name: 'Port; Ferry' } }]],
])('a list takes over a body whose Sources were imported at %s, and keeps it past an undo', async (_, sources) => {
  const { store, open, rows } = lists();
  await imported(store, ...sources);
  for (let times = 0; times < 2; times++) {
    await open(LOCAL, 'kent.csv');
    expect([rows(), writtenOfSource(store, 's0').fields]).toEqual([LOCAL_ROWS, sources[0].fields]);
  }
  undo({ store }, nextUndo({ store }));
  expect(rows()).toEqual(LOCAL_ROWS);
});

test('a list costs an imported Source none of its columns', async () => {
  const { store, open } = lists();
  const sources = [
    { site: 'https://town.localhost/', fields: { ...TOWN, Phone: '555' } },
    { site: 'https://elsewhere.localhost/', fields: { Id: '2', Name: 'Port' } },
  ];
  await imported(store, ...sources);
  await open(LOCAL, 'kent.csv');
  expect(['s0', 's1'].map((id) => writtenOfSource(store, id).fields)).toEqual(sources.map(({ fields }) => fields));
});

test('a row added, one removed and one moved leave three rows, with an id, a name or neither', async () => {
  for (const lineOf of [
    (id, name, site) => `${id},${name},${site}`,
    (_, name, site) => `${name},${site}`,
    (...cells) => cells[2],
  ]) {
    const { open, store } = lists();
    const header = lineOf('ID', 'Name', 'Website');
    await open(
      [header, lineOf(1, 'Elm', 'elm.gov'), lineOf(2, 'Oak', 'oak.gov'), lineOf(3, 'Ash', 'ash.gov')],
      'a.csv',
    );
    await open(
      [header, lineOf(1, 'Elm', 'www.elm.gov'), lineOf(2, 'Oak', 'oak.org'), lineOf(4, 'Fir', 'fir.gov')],
      'a.csv',
    );
    expect(store.entries.all().flatMap(({ addresses }) => addresses)).toEqual([
      'https://www.elm.gov/',
      'https://oak.org/',
      'https://fir.gov/',
    ]);
  }
});

test.each(['Zip Code', 'County FIPS', 'Parent ID'])('a shared %s makes no two bodies one', async (heading) => {
  for (const [second, count] of [
    ['second.csv', 3],
    ['first.csv', 2],
  ]) {
    const { open, store } = lists();
    await open([`Name,Site,${heading}`, 'Town,town.gov,05401', 'School,school.gov,05401'], 'first.csv');
    await open([`Name,Site,${heading}`, 'Town,town.gov,05401', 'Library,library.gov,05401'], second);
    expect(store.entries.all()).toHaveLength(count);
    expect(fieldsOver(store, { site: 'https://school.gov/', seedId: null }).Name).toBe('School');
  }
});

test("a new body that takes another's row number takes nothing else of it", async () => {
  const { open, store } = lists();
  await open(['ID,Name,Site', '1,Town of Elm,elm.gov', '2,Town of Oak,oak.gov'], 'kent.csv');
  setNote({ store }, 'Town of Oak', 'Rang the clerk');
  await open(['ID,Name,Site', '1,Town of Elm,elm.gov', '2,Town of Ash,ash.gov'], 'kent.csv');
  expect(noteOn({ store }, 'Town of Ash')).toBe('');
  expect(fieldsOver(store, { site: 'https://oak.gov/', seedId: null }).Name).toBe('Town of Oak');
});

test("another file's body at a listed site is its neighbour, and takes no row", async () => {
  const { open, rows } = lists();
  await open(['Name,Site', 'Town,town.gov', 'Port,port.gov'], 'towns.csv');
  await open(['Name,Site', 'Library,town.gov', 'Port,port.gov'], 'others.csv');
  expect(rows()).toEqual(['Town https://town.gov/', 'Port https://port.gov/', 'Library https://town.gov/']);
});

test('a body keeps its note and Sources through a new site, a new name, and a week off the list', async () => {
  const { store, open } = lists();
  const edition = (...lines) => open(['ID,Name,Site', ...lines, '2,Oak,oak.localhost'], 'kent.csv');
  await edition('1,Elm,elm.localhost');
  store.seeds.put('elm.localhost');
  await imported(store, { site: 'https://elm.localhost/minutes' });
  setNote({ store }, 'elm.localhost', 'Rang the clerk');
  const written = { fields: { ID: '1', Name: 'Elm City' }, note: 'Rang the clerk' };
  await edition('1,Elm City,city.localhost');
  expect([writtenOfSource(store, 's0'), noteOfHost(store, 'https://city.localhost/')]).toEqual([written, written.note]);
  expect(store.seeds.listed()).toEqual([]);
  await edition();
  expect([store.entries.all().length, writtenOfSource(store, 's0')]).toEqual([1, written]);
  await edition('1,Elm City,city.localhost');
  expect(noteOfHost(store, 'https://city.localhost/')).toBe(written.note);
  await edition('1,Elm City,city.localhost', '3,Elm Museum,elm.localhost');
  expect(writtenOfSource(store, 's0')).toEqual({ fields: { ID: '3', Name: 'Elm Museum' } });
});

test('a Source that moves keeps its columns and its own note', async () => {
  const { store } = lists();
  await imported(
    store,
    { site: 'https://town.localhost/old', fields: TOWN, note: 'Weekly' },
    { site: 'https://town.localhost/budget', fields: TOWN, note: 'Yearly' },
  );
  store.sources.update({ ...store.sources.get('s0'), site: 'https://www.town.localhost/new' });
  expect(['s0', 's1'].map((id) => writtenOfSource(store, id))).toEqual([
    { fields: TOWN, note: 'Weekly' },
    { fields: TOWN, note: 'Yearly' },
  ]);
});

test('a note that was overwritten or removed comes back with one undo', async () => {
  const { store, open } = lists();
  await open(KENT, 'kent.csv');
  store.seeds.put('port.gov');
  // As a released store holds it.
  store.entries.setNote('https://port.gov/', 'First');
  const shown = () => noteOfHost(store, 'https://port.gov/');
  setNote({ store }, 'port', 'Second');
  expect(shown()).toBe('Second');
  setNote({ store }, 'port.gov', '');
  expect(shown()).toBeUndefined();
  for (const note of ['Second', 'First']) {
    undo({ store }, nextUndo({ store }));
    expect(shown()).toBe(note);
  }
});

test('a blank name is no name, and the county does not stand in for it', () => {
  expect(nameIn({ Name: '', County: 'Fremont' })).toBeUndefined();
});

test('through any edits of a file, its rows are the bodies, and each keeps its note', async () => {
  const edit = fc.tuple(fc.constantFrom('add', 'drop', 'move', 'rename', 'www', 'reverse', 'share'), fc.nat());
  const weeks = fc.array(fc.array(edit, { maxLength: 2 }), { maxLength: 6 });
  const property = fc.asyncProperty(weeks, fc.boolean(), async (plan, withIds) => {
    const { store, open } = lists();
    let made = 0;
    const born = () => ({ id: ++made, name: `Body ${made}`, site: `site-${made}.gov` });
    const bodies = [born(), born(), born(), born(), born(), born()];
    const noted = new Set();
    for (const edits of [[], ...plan]) {
      const edited = new Set();
      for (const [kind, n] of edits) {
        const body = bodies[n % bodies.length];
        // With no id, nothing ties a row to its past once both its name and its site have changed.
        if (!withIds && edited.has(body)) continue;
        edited.add(body);
        if (kind === 'add') bodies.push(born());
        if (kind === 'drop' && bodies.length > 5) bodies.splice(n % bodies.length, 1);
        if (kind === 'move') body.site = `site-${++made}.gov`;
        if (kind === 'rename' && (withIds || bodies.filter(({ site }) => site === body.site).length === 1))
          body.name += ' Board';
        if (kind === 'www') body.site = `www.${body.site.replace('www.', '')}`;
        if (kind === 'reverse') bodies.reverse();
        if (kind === 'share' && withIds) body.site = bodies[0].site;
      }
      const lines = bodies.map(({ id, name, site }) => `${withIds ? id : '05401'},${name},${site}`);
      await open([`${withIds ? 'ID' : 'Zip Code'},Name,Site`, ...lines], 'kent.csv');
      const rows = store.entries.all();
      expect(rows.map(({ id, fields }) => [fields.Name, noteOn({ store }, id)])).toEqual(
        bodies.map(({ id, name }) => [name, noted.has(id) ? `On ${id}` : '']),
      );
      for (const [at, { id }] of bodies.entries()) setNote({ store }, rows[at].id, `On ${noted.add(id) && id}`);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 40 });
});
