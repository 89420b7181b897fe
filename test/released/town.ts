import { hash } from 'node:crypto';
import { folderListing } from '../support/changing-site.ts';
import { html, pdf, times, xml } from '../support/site.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** A town with a page of agendas and a page for an earlier year, whose files can be changed between runs. */
export function town({ withSitemap = false } = {}) {
  const site = { months: [0, 1, 2, 3, 4], titles: {} };
  const list = (year, months) =>
    months.map((month) => {
      const title = (year === 2025 && site.titles[month]) || 'Agenda';
      return `<li><a href="/files/${year}-${month + 1}.pdf">${MONTHS[month]} 14, ${year} ${title}</a>`;
    });
  const page = (title, content) =>
    html(`<title>${title}</title><nav><a href="/agendas">Agendas</a></nav><main><h1>${title}</h1>${content}</main>`);
  site.answer = ({ path, url }) => {
    const earlier = times(6, (month) => month);
    const entries = ['/', '/agendas', '/agendas/2024'].map((each) => `<url><loc>${url.origin}${each}</loc></url>`);
    if (path === '/') return page('Town', '<p>Welcome.</p>');
    if (path === '/sitemap.xml' && withSitemap) return xml(`<urlset>${entries.join('')}</urlset>`);
    if (path === '/files/') {
      const names = [
        ...earlier.map((month) => `2024-${month + 1}.pdf`),
        ...site.months.map((month) => `2025-${month + 1}.pdf`),
      ];
      const listing = folderListing(names);
      const body = listing.body.replaceAll('Index of /', 'Index of /files/');
      return { ...listing, body: site.titles[5] ? body.replace(/(2025-6.*?)1024/, '$15120') : body };
    }
    if (path === '/agendas')
      return page('Council agendas', `<ul>${list(2025, site.months).join('')}</ul><a href="/agendas/2024">2024</a>`);
    if (path === '/agendas/2024') return page('2024 agendas', `<ul>${list(2024, earlier).join('')}</ul>`);
    return path.endsWith('.pdf') ? pdf(hash('sha512', path)) : undefined;
  };
  return site;
}

/** What happens to a town in each week after its first run. */
export const WEEKS = [
  (site) => site.months.push(5),
  (site) => {
    site.months = [...site.months.slice(1), 6];
    site.titles[5] = 'Amended Agenda';
  },
];
