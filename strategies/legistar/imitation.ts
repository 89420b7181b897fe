import { pageAsked, radGrid, stateOf, webForm } from '#test/rad-grid';
import { html, pdf, redirect, times } from '#test/site';

const ID = 'ctl00_ContentPlaceHolder1';
const NAME = 'ctl00$ContentPlaceHolder1';
const GRID = `${ID}_gridCalendar`;
const GUID = '0B6F3C52-91AD-4E07-8A44-5D2C7E19F0B3';
const YEARS = ['2025', '2024', '2023'];
const TABS =
  '<div id="ctl00_tabTop"><a href="Legislation.aspx">Legislation</a><a href="Calendar.aspx">Calendar</a></div>';

const file = (kind, id, label) => `<a href="View.ashx?M=${kind}&amp;ID=${id}&amp;GUID=${GUID}">${label}</a>`;
const row = ({ id, year, body }) =>
  `<td>${body}<td>3/4/${year}<td>${file('IC', id, '')}<td>${file('A', id, 'Agenda')}<td>${id % 2 ? file('M', id, 'Minutes') : '<a>Not available</a>'}`;
const box = (name, shown, choices) =>
  `<input id="${ID}_${name}_Input" name="${NAME}$${name}" value="${shown}"><div id="${ID}_${name}_DropDown"><ul>${choices.map((choice) => `<li>${choice}`).join('')}</ul></div><input type="hidden" name="${ID}_${name}_ClientState">`;

/**
 * It opens on one year of one body. `obeys` says whether a change of period takes, `cap` limits the rows of a
 * search, and `turn` may replace the page that was asked for, or fail it.
 */
export function legistarSite({ each = 120, cap, obeys = () => true, turn = (number) => number } = {}) {
  const meetings = YEARS.flatMap((year, index) =>
    times(each, (n) => ({ id: index * each + n, year, body: n % 12 ? 'Council' : 'Parks' })),
  );

  function calendar({ method, form, headers }) {
    const chosen = (name) => JSON.parse(form.get(`${ID}_${name}_ClientState`) || '{}').value;
    if (method === 'POST' && !headers.cookie) return redirect('/Error.aspx');
    const asked = method === 'POST' && pageAsked(GRID, form, stateOf(form).number);
    const number = asked ? turn(asked) : 1;
    if (!number) return redirect('/Error.aspx');
    const period = chosen('lstYears') && (asked || obeys(chosen('lstYears'), form)) ? chosen('lstYears') : '2025';
    const everyBody = chosen('lstBodies') === 'All';
    const rows = meetings.filter(
      ({ year, body }) => [year, 'All'].includes(period) && (everyBody || body === 'Council'),
    );
    const content = [
      TABS,
      radGrid(`${ID}_gridUpcomingMeetings`, [row(meetings[1])]),
      box('lstYears', period === 'All' ? 'All Years' : period, ['All Years', ...YEARS, 'This Month']),
      box('lstBodies', everyBody ? 'Committees' : 'Council', ['Committees', 'Council', 'Parks']),
      `<input type="submit" id="${ID}_btnSearch" name="${NAME}$btnSearch" value="Search Calendar">`,
      radGrid(GRID, rows.slice(0, cap).map(row), { number, size: 100 }),
    ];
    return html(webForm('./Calendar.aspx', { number }, content.join('')), 200, { 'set-cookie': 'Setting-1=on' });
  }

  return (request) =>
    ({
      '/': () => html(TABS),
      '/Calendar.aspx': calendar,
      '/Error.aspx': () => html('<title>Error</title>'),
      '/MeetingDetail.aspx': () => html(TABS + file('A', 1, 'Agenda') + file('F', 9, 'Exhibit')),
      '/View.ashx': ({ query }) => pdf(query.toString()),
    })[request.path]?.(request);
}

export const examples = [
  {
    site: legistarSite,
    seeds: ['/', '/Calendar.aspx', `/MeetingDetail.aspx?ID=1&GUID=${GUID}`, `/View.ashx?M=A&ID=1&GUID=${GUID}`],
    count: 540,
  },
];

export const sized = (size) => ({ site: legistarSite({ each: size / 4 }) });
