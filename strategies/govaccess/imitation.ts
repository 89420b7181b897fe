import { html, pdf, times } from '#test/site';

const FOLDERS = { 1: ['Park Board', [2, 3], 0], 2: ['Agendas', [], 5], 3: ['Minutes', [], 3] };

const page = (content) => html(`<title>Town</title><script>window.visionOptions = {}</script><main>${content}</main>`);

function folder(id) {
  const [, below, files] = FOLDERS[id];
  const link = (each) => `<a href="/parks/papers/-folder-${each}">${FOLDERS[each][0]}</a>`;
  const file = (n) => `<li><a href="/home/showpublisheddocument/${id}0${n}">Meeting of 3/${n + 1}/2024</a>`;
  return page(`<div class="document_widget"><div class="document_breadcrumb">${[...new Set([1, id])].map(link).join(' » ')}</div>
    <ul>${below.map((each) => `<li>${link(each)}`).join('')}${times(files, file).join('')}</ul></div>`);
}

function events(all, toggle, number) {
  const total = toggle === 'all' ? all : 2;
  const row = (
    n,
  ) => `<tr><td class="event_title"><a href="/Home/Components/Calendar/Event/${n}/7?toggle=${toggle}&npage=${number}">Park Board Meeting</a>
    <td class="event_datetime">04/${(n % 28) + 1}/2024 7:00 PM <time datetime="2024-05-01T01:00+00:00"></time>
    <td class="event_minutes">${n % 10 ? '' : `<a href="/home/showpublisheddocument/9${n}">Approved</a>`}`;
  const next = number * 20 < total ? `<a href="/calendar/-toggle-${toggle}/-npage-${number + 1}">Next</a>` : '';
  const first = (number - 1) * 20;
  return page(`<ul class="toggle_filter"><li><a href="/calendar/-toggle-allpast">Past</a></ul>
    <table><tr><th><a href="/calendar/-toggle-all/-sortn-EName/-sortd-asc">Event</a>${times(Math.min(20, total - first), (n) => row(first + n)).join('')}</table>
    ${next}<span class="pager-info">${first + 1} - ${first + 20} of ${total} items</span>`);
}

/** The events of each month, as their days. The present month is March 2026, and the last with events is April. */
const MONTHS = { '2025-11': [4], '2026-2': [3, 17], '2026-3': [10], '2026-4': [1] };

function grid(year, month) {
  if (year * 12 + month > 2026 * 12 + 4) return grid(2026, 3);
  const title = new Date(year, month - 1).toLocaleString('en-US', { month: 'long', year: 'numeric' });
  const cell = (
    of,
    day,
  ) => `<td class="${of === month ? 'calendar_weekendday' : 'calendar_othermonthday'}">${day}<div><span>7:00 PM</span>
    <a class="calendar_eventlink" href="/Home/Components/Calendar/Event/${of}0${day}/9?curm=${month}">Park Board</a></div>`;
  const cells = (MONTHS[`${year}-${month}`] ?? []).map((day) => cell(month, day));
  return page(`<table><tr><td class="calendar_title_content"><h2>${title}</h2><h2>${title.replace(/(?<=\w{3})[a-z]+/, '')}</h2>
    <tr><td class="calendar_day">1${cells.join('')}${title === 'March 2026' ? cell(4, 1) : ''}</table>`);
}

/** Eight files in folders, and a calendar of 45 events with five minutes. */
export const govAccess =
  (all = 45) =>
  ({ path }) => {
    const state = (name) => new RegExp(`/-${name}-(\\w+)`).exec(path)?.[1];
    if (path.startsWith('/parks/papers')) return folder(Number(state('folder') ?? 1));
    if (path.startsWith('/calendar')) return events(all, state('toggle') ?? 'allupcoming', Number(state('npage') ?? 1));
    if (path.startsWith('/months')) return grid(Number(state('cury') ?? 2026), Number(state('curm') ?? 3));
    if (path === '/board') return html(folder(2).body + events(all, 'allupcoming', 1).body);
    if (path === '/board/-toggle-all') return events(3, 'all', 1);
    if (path.startsWith('/board/-folder')) return folder(Number(state('folder')));
    if (path.startsWith('/home/show')) return pdf(path);
    if (path.startsWith('/Home/Components/')) return page(`<h1>Item ${path.split('/')[5]} of the board's year</h1>`);
    return path === '/' ? events(all, 'allupcoming', 1) : undefined;
  };

export const examples = [
  { site: govAccess, seeds: ['/board'], count: 12 },
  { site: govAccess, seeds: ['/parks/papers', '/parks/papers/-folder-3'], count: 8 },
  { site: govAccess, seeds: ['/calendar', '/calendar/-toggle-all', '/calendar/-toggle-all/-npage-2'], count: 50 },
  { site: govAccess, seeds: ['/months', '/months/-curm-1/-cury-2026'], count: 5 },
];

export const sized = (size) => ({ site: govAccess(size), seed: '/calendar' });
