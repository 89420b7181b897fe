import { slug } from '../records.ts';
import { type Answer, type Link, list, pdf, redirect, robots, type SampleHost, template } from '../site.ts';

const PARKS = ['Gull Point', 'Mill Pond', 'Harbor Green', 'Quarry Woods', 'Tern Beach', 'Orchard Field'];
const REPORTS = [2023, 2024, 2025].map((year): Link => [`Annual report ${year}`, `/reports/annual-${year}.pdf`]);

const page = template('Sampleton Parks', [
  ['Parks', '/parks/'],
  ['Events', '/events'],
  ['Reserve a shelter', '/reserve'],
]);

const RESERVATION = `<form method="post" action="/reserve">
  <label>Park <select name="park">${PARKS.map((park) => `<option>${park}`).join('')}</select></label>
  <label>Day <input type="date" name="day"></label>
  <label>E-mail <input type="email" name="email"></label>
  <button>Ask</button>
</form>`;

const PAGES = new Map<string, Answer>([
  ['/robots.txt', robots('Disallow: /staff/')],
  ['/parks/', page('Our parks', list(PARKS.map((park) => [park, `/parks/${slug(park)}`])))],
  ['/reserve', page('Reserve a shelter', RESERVATION)],
  ...PARKS.flatMap((park): [string, Answer][] => [
    [`/parks/${slug(park)}`, page(park, `<p>Open until dusk. <a href="/maps/${slug(park)}.pdf">Trail map</a></p>`)],
    [`/maps/${slug(park)}.pdf`, pdf(`${park} trail map`)],
  ]),
  // No page links these.
  ['/reports/', page('Reports', list(REPORTS))],
  ...REPORTS.map(([title, path]): [string, Answer] => [path, pdf(title)]),
  ['/archive/', page('Archive', '<p>Commission minutes before 2018 are kept in the records room.</p>')],
]);

/** No page says that the events take `year` and `page`. */
function events({ searchParams }: URL): Answer {
  const listing = (title: string, what: string): Answer =>
    page(title, list(PARKS.map((park) => [`${what} at ${park}`, `/parks/${slug(park)}`])));
  if (searchParams.has('year')) return listing('Past events', 'Volunteer day');
  return searchParams.has('page') ? listing('More events', 'Evening concert') : listing('Events', 'Guided walk');
}

/** Hand-built, so nothing recognises it. A survey finds its pages, a form, two unlinked folders and two parameters. */
export const parks: SampleHost = {
  name: 'parks',
  seed: '/',
  design: { outcome: 'unrecognised' },
  answer({ url, path, at }) {
    if (path === '/events') return events(url);
    if (PAGES.has(`${path}/`)) return redirect(`${path}/`);
    if (path !== '/') return PAGES.get(path);
    const elsewhere = list([
      ['Survey maps', at('records', '/maps/')],
      ['Council news', at('news')],
      ['Follow the parks', at('social', '/@parks')],
    ]);
    return page('Get outside', `<p>Six parks and eleven miles of trail, all free to enter.</p>\n${elsewhere}`);
  },
};
