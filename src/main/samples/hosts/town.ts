import { dayOf, slug, times } from '../records.ts';
import { type Link, list, pdf, type SampleHost, template, urlset, type Visit } from '../site.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const BODIES = { 'Town Council': 12, 'Planning Board': 6, 'Harbor Commission': 4 };
/** Nothing was posted for 2023. */
const YEARS = [2026, 2025, 2024, 2022, 2021];
const ABOUT = ['Visit', 'Trash and recycling', 'Contact'];

const page = template('Town of Sampleton', [
  ['Agendas &amp; Minutes', '/government/meetings'],
  ['Finances', '/finance'],
  ['Events', '/events'],
  ...ABOUT.map((title): Link => [title, `/${slug(title)}`]),
]);

function meetingRow({ at }: Visit, body: string, day: string): string {
  const [year, month, date] = day.split('-').map(Number);
  const file = (kind: string): string => `/files/${slug(body)}/${day}-${kind}.pdf`;
  // Packets are large, so the town keeps the council's on another host.
  const packet = body === 'Town Council' ? `<a href="${at('store', file('packet'))}">Packet</a>` : '';
  return `<tr><td>${MONTHS[Number(month) - 1]} ${date}, ${year}</td><td><a href="${file('agenda')}">Agenda</a></td>
  <td><a href="${file('minutes')}">Minutes</a></td><td>${packet}</td></tr>`;
}

const pathOf = (year: number): string => `/government/meetings${year === YEARS[0] ? '' : `/${year}`}`;

function meetings(visit: Visit, year: number) {
  const tables = Object.entries(BODIES).map(([body, count]) => {
    const rows = times(count, (index) => meetingRow(visit, body, dayOf(year, index, count)));
    return `<h2>${body}</h2>\n<table>\n${rows.join('\n')}\n</table>`;
  });
  const tabs = YEARS.map((each) => `<a href="${pathOf(each)}">${each}</a>`);
  return page(`Agendas and minutes, ${year}`, `<p>${tabs.join(' | ')}</p>\n${tables.join('\n')}`);
}

const budgets = () =>
  page(
    'Budget',
    list(times(6, (age) => [`Adopted budget, fiscal year ${2026 - age}`, `/files/finance/budget-${2026 - age}.pdf`])),
  );

/** Its links say little: one is a picture, and one is dead. */
const finances = () =>
  page(
    'Finances',
    `<p>What the town takes in and spends is <a href="/finance/budget">here</a>.</p>
<p><a href="/node/41"><img src="/seal.png" alt=""></a> <a href="/finance/tax-rates">Tax rates</a></p>`,
  );

const audits = () =>
  page(
    'From the auditor',
    list(times(4, (age) => [`Annual audit report, ${2025 - age}`, `/files/finance/audit-${2025 - age}.pdf`])),
  );

/** A calendar without end, and with nothing in it. */
function events({ url }: Visit) {
  const [year = 2026, month = 1] = url.searchParams.get('month')?.split('-').map(Number) ?? [];
  const link = (text: string, step: number): string =>
    `<a href="/events?month=${new Date(Date.UTC(year, month - 1 + step)).toISOString().slice(0, 7)}">${text}</a>`;
  return page(
    `Events, ${MONTHS[month - 1]} ${year}`,
    `<p>${link('Earlier', -1)} | ${link('Later', 1)}</p><p>Nothing is on.</p>`,
  );
}

const home = ({ at }: Visit) =>
  page(
    'Welcome to Sampleton',
    `<p>A harbor town of nine thousand, governed by a council of five.</p>
${list([
  ['Planning hearings and studies', at('planning')],
  ['Parks', at('parks')],
])}`,
  );

/** A front page with no records of its own. They lie one or two clicks on, on plain pages of documents. */
export const town: SampleHost = {
  name: 'town',
  seed: '/',
  design: { outcome: 'recognised', keyed: ['standard', 'standard'], truncated: true, warnings: ['dead-links'] },
  answer(visit) {
    const { url, path } = visit;
    if (path === '/') return home(visit);
    if (path === '/finance') return finances();
    if (path === '/node/41') return audits();
    if (path === '/events') return events(visit);
    if (path === '/finance/budget') return budgets();
    if (path === '/sitemap.xml') {
      return urlset(
        url,
        ABOUT.map((title) => ({ path: `/${slug(title)}`, date: '2026-01-12' })),
      );
    }
    const year = YEARS.find((each) => path === pathOf(each));
    if (year) return meetings(visit, year);
    if (/^\/files\/[\w/-]+\.pdf$/.test(path)) return pdf(path.slice(1));
    const about = ABOUT.find((title) => path === `/${slug(title)}`);
    return about ? page(about, `<p>Ask at the town hall about: ${about.toLowerCase()}.</p>`) : undefined;
  },
};

/** Where the town keeps its largest files. It lists none of them. */
export const store: SampleHost = {
  name: 'store',
  design: { outcome: 'unrecognised' },
  answer: ({ path }) => (/^\/files\/[\w/-]+\.pdf$/.test(path) ? pdf(path) : undefined),
};
