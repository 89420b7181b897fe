import { html, pdf, times } from '#test/site';

const meeting = (origin) => (n) =>
  `BEGIN:VEVENT\r\nSUMMARY:Library Board\r\nDTSTART;TZID=America/Chicago:202603${(n % 18) + 10}T190000\r
ATTACH;FMTTYPE=application/pdf:${origin}/files/agenda-\r\n ${n}.pdf\r\nEND:VEVENT\r\n`;

/** A feed of so many meetings, each with an agenda, and a story hour. */
export const calendar =
  (count = 4) =>
  ({ path, url: { origin } }) => {
    if (path.endsWith('.pdf')) return pdf(path);
    if (path === '/whats-on') return html('<title>What is on</title><a href="/events.ics">Subscribe</a>');
    const other = 'BEGIN:VEVENT\r\nSUMMARY:Story hour\r\nDTSTART:20260301\r\nEND:VEVENT\r\n';
    const body = `BEGIN:VCALENDAR\r\n${times(count, meeting(origin)).join('')}${other}END:VCALENDAR\r\n`;
    return path === '/events.ics' ? { status: 200, headers: { 'content-type': 'text/calendar' }, body } : undefined;
  };

export const examples = [{ site: calendar, seeds: ['/events.ics'], count: 4 }];

export const sized = (size) => ({ site: calendar(size), seed: '/events.ics' });
