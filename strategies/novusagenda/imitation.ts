import { pageAsked, radGrid, stateOf, webForm } from '#test/rad-grid';
import { html, pdf, times } from '#test/site';

const GRID = 'Search_radGridMeetings';

/** They go through the fifty years back from 2030. Every fifth has minutes. */
const meetingsOf = (count) => times(count, (n) => ({ id: n + 1, year: 2030 - (n % 50), type: n % 2 ? '1' : '2' }));

const cells = ({ id, year }) =>
  `<td>07/04/${String(year).slice(2)}<td>Council<td><a onclick="window.open('MeetingView.aspx?MeetingID=${id}')"></a><a href="DisplayAgendaPDF.ashx?MeetingID=${id}"></a><td>${id % 5 ? '' : `<a href="DisplayAgendaPDF.ashx?MinutesMeetingID=${id}"></a>`}`;

/**
 * It opens on the last three years, and a `MeetingType` in the query outlasts any postback. `triesNeeded` is how many
 * searches it takes before the dates count. `turn` may replace the page that was asked for, or fail it.
 */
export const novusSite =
  ({ responsive, triesNeeded = 1, turn = (number) => number, meetings = meetingsOf(50) } = {}) =>
  ({ path, method, form, query, url }) => {
    if (path.endsWith('/DisplayAgendaPDF.ashx')) return pdf(url.search);
    if (path.endsWith('/MeetingView.aspx')) return html('<title>Agenda</title>');
    if (!/^\/agendapublic\/(?:meetings\w+\.aspx)?$/i.test(path)) return undefined;
    const state = method === 'POST' ? stateOf(form) : { tries: 0, from: 2028, number: 1 };
    const asked = method === 'POST' && pageAsked(GRID, form, state.number);
    if (asked) state.number = turn(asked);
    if (!state.number) return html('<title>Error</title>');
    const custom = form.get('Search$ddlDateRange') === 'cus';
    const searched = form.has(responsive ? 'Search$btnSearch' : 'Search$imageButtonSearch.x');
    if (custom && searched && ++state.tries >= triesNeeded) {
      const picked = () => JSON.parse(form.get('Search_radCalendarFrom_dateInput_ClientState')).valueAsString;
      state.from = Number(/\d{4}/.exec(responsive ? form.get('Search$hfFromDate') : picked())[0]);
    }
    const type = query.get('MeetingType');
    const rows = meetings
      .filter((meeting) => meeting.year >= state.from && (type ?? meeting.type) === meeting.type)
      .map(cells);
    const range = `<select name="Search$ddlDateRange"><option value="6ms">Span<option value="cus" ${custom ? 'selected' : ''}>Custom</select>`;
    const body = responsive
      ? `<input name="Search$txtCalendarFrom" value="1/1/${state.from}" disabled><input type="hidden" name="Search$hfFromDate"><input type="submit" name="Search$btnSearch" value="Search"><div id="meetings"><table><tr>${rows.join('<tr>')}</table></div><p>Page 1 of 10`
      : `<input name="Search$radCalendarFrom" value="${state.from}-01-01"><input type="hidden" name="Search_radCalendarFrom_dateInput_ClientState"><input type="image" name="Search$imageButtonSearch">${radGrid(GRID, rows, { number: state.number, size: 15 })}${radGrid(
          'Search_radGridItems',
          times(99, (n) => `<td>Item ${n}`),
        )}`;
    return html(`<title>NovusAGENDA</title>${webForm(path + url.search, state, range + body)}`);
  };

export const examples = [
  {
    site: novusSite,
    host: 'town.novusagenda.com',
    seeds: ['/', '/agendapublic/meetingsgeneral.aspx?MeetingType=1', '/agendapublic/MeetingView.aspx?MeetingID=2'],
    count: 60,
  },
  { site: () => novusSite({ responsive: true }), seeds: ['/agendapublic/meetingsresponsive.aspx'], count: 60 },
];

export const sized = (size) => ({ site: novusSite({ meetings: meetingsOf(size) }), host: 'town.novusagenda.com' });
