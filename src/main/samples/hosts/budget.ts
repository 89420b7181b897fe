import { slug } from '../records.ts';
import { robots, type SampleHost, template, urlset } from '../site.ts';

const DEPARTMENTS =
  `Mayor; Council; Clerk; Finance; Police; Fire; Public Works; Water; Harbor; Parks; Library; Planning;
  Transit; Housing; Debt Service`.split(/;\s+/);
const CHAPTERS = ['overview', 'revenue', 'expenditure', 'staffing', 'capital-projects'];

const PAGES = DEPARTMENTS.flatMap((department) =>
  CHAPTERS.map((chapter) => ({ path: `/fy2026/${slug(department)}/${chapter}`, date: '2025-06-24' })),
);

const page = template(
  'Sampleton Budget Book',
  DEPARTMENTS.map((department) => [department, `/fy2026/${slug(department)}/overview`]),
);

/** The perfect-looking wrong answer: 75 addresses that each answer 200, with one menu and no budget figure. */
export const budget: SampleHost = {
  name: 'budget',
  seed: '/',
  design: { outcome: 'recognised', keyed: ['standard', 'standard'], warnings: ['identical-samples'] },
  answer({ url, path, at }) {
    if (path === '/robots.txt') return robots('Disallow:', `Sitemap: ${url.origin}/sitemap.xml`);
    if (path === '/sitemap.xml') return urlset(url, PAGES);
    if (path === '/') {
      const printed = `<a href="${at('files', '/public/finance/')}">Printed editions</a>`;
      return page('Adopted budget, 2026', `<p>What each department takes in, spends and builds. ${printed}</p>`);
    }
    if (!PAGES.some((each) => each.path === path)) return undefined;
    return page('Preview link expired', '<p>Ask the owner of this book for a new link.</p>');
  },
};
