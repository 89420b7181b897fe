import { html, pdf, times } from '#test/site';

/** A town's page around its main content, with documents of its own in the menu, the sidebar and the footer. */
export const townPage = (title, content, lang = 'en-US') =>
  html(`<!doctype html><html lang="${lang}"><title>${title} | Alder Creek</title>
    <header><nav><a href="/">Home</a><a href="/news/2023">2023</a><a href="/files/budget-2024.pdf">Budget</a></nav></header>
    <main><h1>${title}</h1>${content}</main>
    <div class="sidebar"><a href="/files/dog-licence.pdf">Dog licence</a></div>
    <footer>Updated May 1, 2024 <a href="/files/annual-report.pdf">Annual report</a></footer>`);

const MONTHS = ['January', 'April', 'July', 'October'];
const LATEST = 2024;

const papersOf = (id) => `<a href="/files/a${id}.pdf">Agenda</a> <a href="/files/m${id}.pdf">Minutes</a>`;
const meetingsOf = (year) => MONTHS.map((month, index) => ({ day: `${month} 9`, id: `${year}x${index}` }));
const withFiles = (site) => (request) =>
  request.path.startsWith('/files/') ? pdf(`Paper ${request.path.slice('/files/'.length)}`) : site(request);

/** A page for each year, of four meetings with two papers each. `/council` shows the latest, and links the others. */
export const yearlySite = (years = 3) =>
  withFiles(({ path }) => {
    const year = path === '/council' ? LATEST : Number(/^\/council\/(\d{4})$/.exec(path)?.[1]);
    if (!year) return undefined;
    const tabs = times(years, (back) => `<a href="/council/${LATEST - back}">${LATEST - back}</a>`);
    const rows = meetingsOf(year).map(({ day, id }) => `<tr><td>${day}<td>${papersOf(id)}`);
    return townPage('Town Council', `<p>${tabs.join(' | ')}<h2>${year} meetings</h2><table>${rows.join('')}</table>`);
  });

/** One list of minutes, `perPage` at a time. `pager(number, pages)` draws the pager under each page. */
export const pagedSite = (
  pages = 3,
  perPage = 5,
  pager = (number) => (number < pages ? `<nav><a rel="next" href="?page=${number + 1}">›</a></nav>` : ''),
) =>
  withFiles(({ path, query }) => {
    if (path !== '/minutes') return undefined;
    const number = Number(query.get('page') ?? 1);
    const items = times(perPage, (index) => {
      const day = new Date(Date.UTC(LATEST, 0, -((number - 1) * perPage + index))).toISOString().slice(0, 10);
      return `<li><a href="/files/${number}-${index}.pdf">Minutes of ${day}</a>`;
    });
    return townPage('Minutes', `<ul>${items.join('')}</ul>${pager(number, pages)}`);
  });

/** A list of meetings that links no file: each meeting's page holds its papers. */
export const meetingPagesSite = () =>
  withFiles(({ path }) => {
    if (path === '/event/fair') return townPage('Spring fair', '<p>Stalls open at ten.');
    if (path.startsWith('/event/')) return townPage('Event', papersOf(path.slice('/event/'.length)));
    const items = meetingsOf(LATEST).map(
      ({ day, id }) => `<li>${day}, ${LATEST}: <a href="/event/${id}">Planning Commission meeting</a>`,
    );
    const others = `<li>May 4, ${LATEST}: <a href="/event/fair">Spring fair</a>`;
    return path === '/meetings' ? townPage('Meetings', `<ul>${items.join('')}${others}</ul>`) : undefined;
  });

export const examples = [
  { site: yearlySite, seeds: ['/council', '/council/2022'], count: 24 },
  { site: pagedSite, seeds: ['/minutes'], count: 15 },
  { site: meetingPagesSite, seeds: ['/meetings'], count: 8 },
];

export const sized = (size) => ({ site: pagedSite(size / 100, 100), seed: '/minutes' });
