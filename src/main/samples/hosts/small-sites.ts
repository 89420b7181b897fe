import { type Item, numbered } from '../records.ts';
import { list, pdf, type SampleHost, template, urlset, type Visit } from '../site.ts';

/** A front page, a sitemap at the usual address, and items that each show a document in a frame. */
function smallSite(page: ReturnType<typeof template>, items: Item[], welcome: string, { url, path }: Visit) {
  if (path === '/') return page(welcome, list(items.slice(-8).map((item) => [item.title, item.path])));
  if (path === '/sitemap.xml') return urlset(url, items);
  const item = items.find((each) => path === each.path || path === `${each.path}.pdf`);
  if (!item) return undefined;
  if (path !== item.path) return pdf(item.title);
  return page(item.title, `<p>Posted ${item.date}.</p><iframe src="${path}.pdf" width="700" height="500"></iframe>`);
}

const CASES = [
  ...numbered('hearings', 'Hearing', 2024, 14),
  ...numbered('hearings', 'Hearing', 2025, 19),
  ...numbered('studies', 'Study', 2025, 6),
  ...numbered('hearings', 'Hearing', 2026, 11),
];
const planningPage = template('Sampleton Planning', [['Hearings and studies', '/']]);

/** Its pages are real, but it answers 200 for any address at all. */
export const planning: SampleHost = {
  name: 'planning',
  design: { outcome: 'recognised', keyed: ['standard', 'standard'], truncated: true, warnings: ['soft-404'] },
  answer: (visit) =>
    smallSite(planningPage, CASES, 'Hearings and studies', visit) ??
    planningPage('We could not find that', '<p>The page may have moved when the site was rebuilt.</p>'),
};

const RELEASES = [...numbered('releases', 'Release', 2025, 21), ...numbered('releases', 'Release', 2026, 17)];
const newsPage = template('Sampleton Council News', [['Latest', '/']]);

/** Where the council's old address leads. */
export const news: SampleHost = {
  name: 'news',
  design: { outcome: 'recognised', keyed: ['standard', 'standard'] },
  answer: (visit) => smallSite(newsPage, RELEASES, 'Latest from the council', visit),
};
