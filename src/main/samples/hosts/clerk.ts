import { dayOf, type Item, numbered, times } from '../records.ts';
import { list, pdf, robots, type SampleHost, sitemapIndex, template, urlset, type Visit } from '../site.ts';

const minutes = (year: number): Item[] =>
  times(46, (index) => {
    const date = dayOf(year, index, 46);
    return { path: `/minutes/${year}/council-${date}`, date, title: `Council minutes of ${date}` };
  });

const BY_YEAR = new Map(
  times(9, (index) => 2026 - index).map((year) => [
    `/sitemaps/${year}.xml`,
    [
      ...minutes(year),
      ...numbered('resolutions', 'Resolution', year, 22 + ((year * 13) % 31)),
      ...numbered('ordinances', 'Ordinance', year, 9 + ((year * 5) % 14)),
      ...numbered('notices', 'Public notice', year, 4 + (year % 7)),
    ],
  ]),
);
const ITEMS = [...BY_YEAR.values()].flat();

const page = template('Sampleton Town Clerk');

const home = ({ at }: Visit) =>
  page(
    'Public records',
    `<p>The clerk keeps the council's minutes, resolutions and ordinances, from 2018 to today.</p>
<h2>Older records</h2>
${list([
  ['Records room', at('records')],
  ['Deeds', at('records', '/deeds/')],
  ['Election returns', at('records', '/elections/')],
  ['Survey maps', at('records', '/maps/')],
])}
<h2>Elsewhere</h2>
${list([
  ['Meeting agendas', at('agendas', '/OnBaseAgendaOnline/')],
  ['Budget book', at('budget')],
  ['Council news', at('news')],
  ['Follow the clerk', at('social', '/@clerk')],
])}`,
  );

/** A sitemap index that holds more than a probe keeps. Each of its pages encloses a document, and no page lists them. */
export const clerk: SampleHost = {
  name: 'clerk',
  seed: '/',
  design: { outcome: 'recognised', keyed: ['standard'], truncated: true },
  answer(visit) {
    const { url, path } = visit;
    if (path === '/') return home(visit);
    if (path === '/robots.txt') return robots('Disallow: /staff/', `Sitemap: ${url.origin}/sitemap_index.xml`);
    if (path === '/sitemap_index.xml') return sitemapIndex(url, [...BY_YEAR.keys()]);
    const year = BY_YEAR.get(path);
    if (year) return urlset(url, year);
    const item = ITEMS.find((each) => path === each.path || path === `/files${each.path}.pdf`);
    if (!item) return undefined;
    if (path !== item.path) return pdf(item.title);
    return page(
      item.title,
      `<p>Entered in the record on ${item.date}.</p>\n<p><a href="/files${path}.pdf">Signed copy (PDF)</a></p>`,
    );
  },
};
