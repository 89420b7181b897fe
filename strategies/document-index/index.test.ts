import { expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { except, html, pdf, plain, times } from '#test/site';
import { triage, walkAll } from '#test/triage';
import { choicesOf } from '../../src/main/walk/crawl/drop-downs.ts';
import { meetingPagesSite, pagedSite, townPage, yearlySite } from './imitation.ts';
import strategy from './index.ts';

const links = (labels, folder = '/files/') =>
  labels.map((label, index) => `<li><a href="${folder}${index}.pdf">${label}</a>`).join('');
const MINUTES = links(times(3, (index) => `Minutes of May ${index + 1}, 2024`));

const answers = async (title, content, path = '/page', lang = 'en') => {
  const page = pageOf(townPage(title, content, lang).body, `https://town.example${path}`);
  return !!(await strategy.recognise({ page, ask: async () => undefined, claimed: Promise.resolve(undefined) }));
};

test('lists a page with its years, quotes its records, and leaves the rest of the site alone', async () => {
  const { probe, top, origin, server } = await walkAll(yearlySite(), '/council');
  expect(top.scope).toBe(`${origin}/council`);
  expect(top.evidence[0]).toMatchObject({
    what: 'The main content of /council lists 8 documents, such as "Agenda" (agenda, 2024-01-09)',
    excerpt: { match: '/files/a2024x0.pdf' },
  });
  expect(probe).toMatchObject({ count: 24, truncated: false, check: { state: 'passed' } });
  expect(probe.addresses.at(-1)).toMatchObject({
    url: `${origin}/files/m2022x3.pdf`,
    title: 'Minutes',
    date: '2022-10-09',
    body: 'Town Council',
    kind: 'minutes',
    foundOn: `${origin}/council/2022`,
  });
  expect(server.paths()).not.toContain('/news/2023');
});

test.each([
  ['Sitzungen', ['Protokoll 05.03.2024', 'Tagesordnung 16.04.2024', 'Niederschrift 07.05.2024'], 'de'],
  ['Plenos', ['5 de marzo de 2024', '16 de abril de 2024', '7 de mayo de 2024'], 'es'],
  ['La mairie', ['Compte rendu de mars', 'Procès-verbal d’avril', 'Ordre du jour de mai'], 'fr'],
  ['Finance', ['2022 Budget', '2023 Budget', '2023 Audit'], 'en'],
  ['Agendas', ['May 7, 2024']],
  ['Board of Ethics', ['Minutes, May 7, 2024', 'Minutes, June 4, 2024']],
  ['Ordinances', ['No. 101', 'No. 102', 'No. 103'], 'en'],
  ['Forms and documents', ['May minutes', 'June minutes', 'July minutes']],
  ['Council meeting', ['Agenda', 'Slides', 'Letter'], 'en'],
  ['Council meeting of May 7, 2024', ['Agenda', 'Staff memo']],
  ['Budget', ['FY25 Budget', 'FY24 Budget']],
  ['Minutes', ['January', 'February']],
  ['Town Meeting', ['2024 Town Meeting warrant', '2023 Town Meeting warrant', '2023 Town Meeting results']],
  ['Public notices', ['Variance, 12 Elm St', 'Snow removal bids', 'Road closure']],
  ['Clerk', times(3, (index) => `Agenda and minutes, May ${index + 1}, 2024`)],
])('"%s" with %j is an index', async (title, labels, lang) => {
  expect(await answers(title, links(labels), '/page', lang)).toBe(true);
});

test.each([
  [
    'Clerk',
    ['Budget request form', 'Agenda item application', 'Annual report template', 'Notice of privacy practices'],
  ],
  ['Court forms', ['Notice of appeal', 'Notice of hearing', 'Report of sale']],
  ['Parks', ['Trail map', 'Summer brochure', 'Pool hours', 'Annual report']],
  ['Lunch', ['March 4, 2024', 'March 11, 2024', 'March 18, 2024']],
  ['Summer', ['Reading packet', 'Math packet', 'Camp packet']],
  ['Police', ['Accident report', 'Theft report', 'Notice to owners']],
  ['Wellness', ['10 minutes to calm', 'Five minutes stretch', '30 minutes a day']],
  ['Swimming', ['Session 1: June 3, 2024', 'Session 2: June 17, 2024', 'Session 3: July 1, 2024']],
  ['Meeting rooms', ['Rules 1/5/2024', 'Fees 2/6/2024', 'Plan 3/7/2024']],
  ['Parks', ['Minutes, May 7, 2024', 'Minutes, June 4, 2024']],
  ['Buses of the Town Council', times(3, (index) => `Route 4 from May ${index + 1}, 2024`)],
  ['Town Council</h1><h2>Village Voice</h2>', ['May 1, 2024', 'June 1, 2024', 'July 2024']],
  ['Hearing screening', times(3, (index) => `Clinic, May ${index + 1}, 2024`)],
  ['Sessions', times(3, (index) => `Beginners, May ${index + 1}, 2024`)],
  ['Camp', times(3, (index) => `Parent packet, May ${index + 1}, 2024`)],
  ['Meetings', times(3, (index) => `202${index} Meeting schedule`)],
  ['Small claims', ['hearing', 'appeal', 'dismissal'].map((matter) => `Notice of ${matter} (Rev. 1/2023)`)],
  ['Urbanisme', ['Notice explicative 2024', 'Notice descriptive 2024', 'Notice de sécurité 2023']],
  ['Wohnen', ['Übergabeprotokoll', 'Messprotokoll', 'Prüfprotokoll']],
  ['Solar', ['PV basics', 'PV sizing', 'PV wiring']],
  ['Meeting rooms', ['Policy', 'Fees', 'Floor plan']],
  ['Formulare', ['Hundesteuer', 'Bauantrag', 'Wohngeld']],
  ['Trámites', ['Solicitud de informe', 'Solicitud de acta', 'Impreso de aviso']],
  ['Démarches', ['Formulaire de rapport', 'Demande d’acte', 'Plaquette du budget']],
  ['Permits', [...times(20, (index) => `Sheet ${index}`), 'Soil report', 'Noise report', 'Notice to builders']],
])('"%s" with %j is none', async (title, labels) => expect(await answers(title, links(labels))).toBe(false));

test('a French "agenda" is a list of what is on', async () => {
  expect(await answers('Sortir', links(['Agenda de mars', 'Agenda de mai', 'Agenda de juin']), '/page', 'fr')).toBe(
    false,
  );
});

test('so is a Spanish one, whatever it lists', async () => {
  const concerts = links(times(3, (index) => `Concierto, ${index + 1} de mayo de 2024`));
  expect(await answers('Agenda', concerts, '/page', 'es')).toBe(false);
});

test("the papers in a script's table join an index, and make none", async () => {
  const rows = ['minutes-2024-05-07', 'agenda-2024-06-04', 'trail-map'].map((name) => ({ file: `/files/${name}.pdf` }));
  const script = `<script>fill(${JSON.stringify(rows)})</script>`;
  expect(await answers('Meetings', script)).toBe(false);
  const { probe } = await walkAll({ '/meetings': townPage('Meetings', MINUTES + script) }, '/meetings');
  expect(probe.addresses.slice(3)).toMatchObject([
    { kind: 'minutes', date: '2024-05-07' },
    { kind: 'agenda', date: '2024-06-04' },
  ]);
});

test("a menu's, a footer's or a front page's few minutes are no index", async () => {
  expect(await answers('Parks', `<nav>${MINUTES}</nav></main><footer>${MINUTES}</footer>`)).toBe(false);
  expect(await answers('Welcome', MINUTES, '/')).toBe(false);
  expect(await answers('Welcome', MINUTES, '/pz'), 'two letters need not be a language').toBe(true);
  expect(await answers('Welcome', links(times(12, (index) => `Minutes ${index}`)), '/')).toBe(true);
});

test('a page that names no document is never parsed', () => {
  const page = pageOf('<title>Parks</title><a href="/pool">Pool</a>');
  Object.defineProperty(page, 'dom', { get: () => expect.unreachable() });
  expect(strategy.recognise({ page })).toBeUndefined();
});

test('an index whose files are all elsewhere answers, and they are listed apart', async () => {
  const content = links(['May minutes', 'June minutes', 'July minutes'], 'https://cdn.example/');
  const { top, probe } = await walkAll({ '/board': townPage('Board', content) }, '/board');
  expect([top.strategy, probe.addresses.length, probe.offsite.length]).toEqual(['document-index', 0, 3]);
});

test('on the pasted page it outranks the sitemap', async () => {
  const { report } = await triage(except(yearlySite(), /^\/sitemap.xml/, plain('https://town.test/a')), '/council');
  expect(report.recognitions.map((each) => each.strategy)).toEqual(['document-index', 'sitemap']);
});

test("a meeting's page takes its day and body from the link to it", async () => {
  const { probe } = await walkAll(except(meetingPagesSite(), /^\/event\/2024x1/, pdf('agenda')), '/meetings');
  expect(probe.addresses.slice(1, 3)).toMatchObject([
    { kind: 'minutes', date: '2024-01-09', body: 'Planning Commission' },
    { url: expect.stringContaining('/event/2024x1'), date: '2024-04-09' },
  ]);
});

test('a page of years answers only if a year holds records', async () => {
  const years = townPage('Past meetings', '<a href="/council/2024">2024</a> <a href="/council/2023">2023</a>');
  const site = except(yearlySite(2), /^\/past$/, years);
  expect((await walkAll(site, '/past')).probe).toMatchObject({ count: 16, truncated: false });
  expect((await triage(except(site, /^\/council/, html('<p>Soon')), '/past')).top).toBeUndefined();
});

const anchors = (labels) =>
  Object.keys(labels)
    .map((href) => `<p><a href="${href}">${labels[href]}</a>`)
    .join('');
const days = (label) =>
  anchors(Object.fromEntries(times(3, (index) => [`/e${index}`, label(`May ${index + 1}, 2024`)])));
const DOWNLOAD = links(['Download']);

test.each([
  ['boards beside it', anchors({ '/a': 'Full Council', '/b': 'Finance Committee' }), MINUTES, 6],
  ['boards under it, however named', anchors({ '/minutes/zba': 'ZBA' }), MINUTES, 3],
  ['fiscal and earlier years', anchors({ '/a': 'FY23', '/b': 'Pre-2010' }), MINUTES, 6],
  ['a frame', '<iframe src="/list.php"></iframe>', MINUTES, 3],
  ['posts of one file each', days((day) => day), DOWNLOAD, 3],
  ['meetings named by their body', days((day) => `City Council - ${day}`), DOWNLOAD, 3],
  ['workshops', days((day) => `Council workshop, ${day}`), DOWNLOAD, 3],
])('a page of minutes that has only %s answers for what they hold', async (_, content, behind, count) => {
  const site = ({ path }) => {
    if (path.endsWith('.pdf')) return pdf(path);
    return path === '/minutes' ? townPage('Minutes', content) : townPage('Page', behind.replaceAll('/files', path));
  };
  const { probe } = await walkAll(site, '/minutes');
  expect(probe.addresses.map(({ kind, date }) => [kind, date.slice(0, 7)])).toEqual(
    times(count, () => ['minutes', '2024-05']),
  );
});

test("a page of boards answers though each board's page lists only its years", async () => {
  const pages = {
    '/minutes': townPage('Minutes', anchors({ '/minutes/council': 'City Council' })),
    '/minutes/council': townPage('City Council', anchors({ '/minutes/council/2024': '2024' })),
    '/minutes/council/2024': townPage('2024', MINUTES),
  };
  expect((await walkAll(pages, '/minutes')).probe.count).toBe(3);
});

test('a page of years answers though its newest and oldest are empty', async () => {
  const pages = {
    '/minutes': townPage(
      'Minutes',
      anchors({ '/minutes/2025': '2025', '/minutes/2024': '2024', '/minutes/2023': '2023' }),
    ),
    '/minutes/2025': townPage('2025', 'None yet.'),
    '/minutes/2024': townPage('2024', MINUTES),
    '/minutes/2023': townPage('2023', 'Ask the clerk.'),
  };
  expect((await walkAll(pages, '/minutes')).probe.count).toBe(3);
});

test("one year's page has the years that its menu links beside it", async () => {
  const pages = {
    '/2024-minutes.html': townPage('2024 Minutes', `${MINUTES}<nav>${anchors({ '/2023.html': '2023' })}</nav>`),
    '/2023.html': townPage('2023', MINUTES.replaceAll('2024', '2023').replaceAll('/files', '/old')),
  };
  expect((await walkAll(pages, '/2024-minutes.html')).probe.count).toBe(6);
});

test("a council's page with the year's first agenda still answers for its earlier years", async () => {
  const january = townPage('Town Council', `${links(['Agenda'])}<a href="/council/2023">2023</a>`);
  expect((await walkAll(except(yearlySite(2), /^\/council$/, january), '/council')).probe.count).toBe(17);
});

const numbered = (_, pages) => times(pages, (index) => `<a href="?page=${index + 1}">${index + 1}</a>`).join(' ');

test.each(['/minutes', '/minutes?page=2'])('a pager of numbers alone is read whole from %s', async (seed) => {
  expect((await walkAll(pagedSite(3, 5, numbered), seed)).probe).toMatchObject({ count: 15, truncated: false });
});

test.each([
  ['a postback pager', `<a href="javascript:__doPostBack('grid','Page$2')">2</a>`, 'window'],
  ['a button for more', '<button>Load more</button>', 'window'],
  ['a year drop-down', '<select><option>2024<option>2023</select>', 'window'],
  ['an archive on another host', '<a href="https://old.example/">Past meetings</a>', 'window'],
  ['a shared folder', '<iframe src="https://drive.google.com/embeddedfolderview?id=1"></iframe>', 'window'],
  ['a form whose year is ignored', '<form><select name="year"><option>2023</select></form>', 'window'],
  ["a meeting's tags", '<p>May 1, 2024 <a href="/tag/board">Board meetings</a>', undefined],
  ["a blog's months", '<a href="/2023/05/">May 2023</a>', undefined],
  ['a dead link to a year', '<a href="/board/2023">2023 minutes</a>', undefined],
  ['a drop-down of the years shown', '<select><option>2024</select>', undefined],
  ['a carousel', '<div class="carousel"><button>Next</button></div>', undefined],
  ['the next post', '<a rel="next" href="/fun-run">Next</a> <a href="/run">2023 Fun Run</a>', undefined],
])('with %s, the count is stopped by %s', async (_, control, stoppedBy) => {
  const { probe } = await walkAll({ '/board': townPage('Board', MINUTES + control) }, '/board');
  expect([probe.count, probe.stoppedBy]).toEqual([3, stoppedBy]);
});

const OLD_MINUTES = MINUTES.replaceAll('files', 'old').replaceAll('2024', '2023');

test.each([
  ['/board?year=2023', '<select><option value="/board?year=2023">2023</select>'],
  ['/board?y=7', '<form><select name="y"><option value="7">2023<option value="8" selected>2024</select></form>'],
  ['/node/9', '<p>Minutes of earlier years are <a href="/node/9">here</a>.'],
  ['/board/finance', '<p><a href="/board/finance">Finance Committee</a> <a href="/zoning">Zoning Board</a>'],
  ['/fy-2023', '<p><a href="/fy-2023">Agendas and minutes</a> <a href="/all">Agendas and minutes</a>'],
])('the archive at %s is reached by %s', async (address, control) => {
  const site = ({ path, query }) => {
    const asked = query.size ? `${path}?${query}` : path;
    if (asked === '/board') return townPage('Minutes', `<ul>${MINUTES}</ul>${control}`);
    return asked === address ? townPage('Minutes', OLD_MINUTES) : undefined;
  };
  expect((await walkAll(site, '/board')).probe).toMatchObject({ count: 6, truncated: false });
});

test('meetings are followed from cards whose date comes after their title', async () => {
  const card = (index) =>
    `<article><h2><a href="/event/${index}">Board meeting</a></h2><p>May ${index + 1}, 2024</article>`;
  const site = except(meetingPagesSite(), /^\/meetings$/, townPage('Meetings', times(3, card).join('')));
  expect((await walkAll(site, '/meetings')).probe.addresses.at(-1)).toMatchObject({ date: '2024-05-03' });
});

test('meetings that are named by their month alone are followed', async () => {
  const months = ['March', 'April', 'August 9'].map((month, index) => `<p><a href="/event/${index}">${month}</a>`);
  const site = except(meetingPagesSite(), /^\/meetings$/, townPage('Meetings', months.join('')));
  expect((await walkAll(site, '/meetings')).probe.count).toBe(6);
});

test('several lists on a page are each paged to their end', async () => {
  const list = (query, key) => {
    const number = Number(query.get(key) ?? 1);
    const next = new URLSearchParams({ ...Object.fromEntries(query), [key]: number + 1 });
    return MINUTES.replaceAll('files', key + number) + (number < 3 ? `<a href="?${next}">Next</a>` : '');
  };
  const site = ({ query }) => townPage('Minutes', list(query, 'a') + list(query, 'b'));
  const { probe } = await walkAll({ '/minutes': site }, '/minutes');
  expect(probe).toMatchObject({ count: 18, truncated: false });
});

test.each([
  ['nothing', ''],
  ['the same forms', links(['Permit form', 'Trail map'], '/forms/')],
])('a pager that never ends, and shows %s, is dropped and named', async (_, later) => {
  const site = ({ query }) => {
    const number = Number(query.get('page'));
    return townPage('Minutes', `${number ? later : MINUTES}<a href="?page=${number + 1}">Next</a>`);
  };
  const { probe } = await walkAll({ '/minutes': site }, '/minutes');
  expect(probe).toMatchObject({
    count: later ? 5 : 3,
    truncated: false,
    crawl: { dropped: [{ pattern: '/minutes?…' }] },
  });
  expect(probe.crawl.pagesRead).toBeLessThan(60);
});

test('a long page is listed whole, wherever its records are', async () => {
  const forms = links(
    times(40, (index) => `Permit application form ${index}`),
    '/forms/',
  );
  for (const content of [MINUTES + forms, forms + MINUTES]) {
    const site = ({ path }) =>
      path === '/page' ? townPage('Clerk', content) : path.endsWith('.pdf') ? pdf(path) : undefined;
    const { probe, top } = await walkAll(site, '/page');
    expect([probe.count, top.evidence[0].what]).toEqual([43, expect.stringContaining('lists 43 documents')]);
  }
});

test.each([
  ['documents', 'budgets', true],
  ['pages', 'forms, then budgets', true],
  ['documents', 'forms, then budgets', false],
])('beside a strategy that lists %s, a long page of %s has a runner-up: %s', async (claimed, content, expected) => {
  const forms = content === 'budgets' ? [] : times(40, (index) => `Permit form ${index}`);
  const list = links([...forms, ...times(40, (index) => `Adopted budget ${1980 + index}`)]);
  const page = pageOf(townPage('Finance', `<ul>${list}</ul>`).body, 'https://town.example/page');
  expect(!!(await strategy.recognise({ page, claimed: Promise.resolve(claimed) }))).toBe(expected);
});

test('a form is sent for its years alone, and for no more than a form can have', () => {
  const rows = times(5000, (index) => `<tr><td><select name="s${index}"><option>2024<option>Any</select>`);
  const choices = choicesOf(pageOf(`<form><input type="hidden" name="k" value="1"><table>${rows.join('')}`));
  expect([choices.length, choices[1].url.search]).toEqual([200, '?k=1&s1=2024']);
});
