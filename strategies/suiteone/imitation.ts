import { html, pdf, times } from '#test/site';

export const HOST = 'town.suiteonemedia.com';

const row = (
  id,
) => `<tr><td><a href="/event/?id=${id}" title="Navigate to 3:00 p.m. Finance Committee Meeting">Finance</a>
  <td data-sort="${id}">Jun ${(id % 28) + 1}, 2026 | 03:00 PM<td><a href="/event/GetAgendaFile/Agenda/Notice?aid=${id}">A</a>
  <td><a href="/event/GetMinutesFile/Synopsis ?mid=${id}">M</a></tr>`;

/** Two bodies. The front page shows two meetings of each, and each has `history` in all, with two files a meeting. */
export const suiteOne =
  (history = 7) =>
  ({ path, url, method, form }) => {
    const rows = (group, count) => times(count, (n) => row(group * 28_000 + n)).join('');
    if (/^\/event\/Get\w+\/[^/]+(?<!%20)$/.test(path)) return pdf(url.search);
    if (path === '/Home/SearchEvents') return html(`<table>${row(28_001)}</table>`);
    if (path === '/event/')
      return html(`<section id="eventDetails"><h1 class="ev-header">Tree Board</h1>
      <object data="/event/GetAgendaFile/Agenda?aid=1"></object><a href="/event/GetDocumentFile/Plat?did=2&search=x">Plat</a></section>`);
    if (path === '/Home/GetRecentEventsGroup' && method === 'POST')
      return html(rows(Number(form.get('groupId')), history));
    const panel = (
      group,
    ) => `<table>${rows(group, 2)}</table><a href="#" class="older_meetings_click" data-yearFrom="2025"
      data-groupId="${group}" data-uniqueId="g${group}" data-categoryId="3" data-groupName="Body ${group}">Older Meetings</a>`;
    return path === '/' ? html(`<html><title>Meetings</title>${panel(1)}${panel(2)}`) : undefined;
  };

export const examples = [
  { site: suiteOne, host: HOST, seeds: ['/', '/?embed=1', '/event/?id=28000', '/Home/SearchEvents?q=x'], count: 28 },
];

export const sized = (size) => ({ site: suiteOne(size / 4), host: HOST });
