import { calendarsOf, confirm, defineStrategy, type Evidence, isCalendar, type Page, readCalendar } from '#kit';

const WINDOW = { reason: 'window', message: 'A calendar feed may show only recent and coming events.' } as const;

const quoteStart = (page: Page): Evidence | undefined =>
  page.ok && isCalendar(page) ? page.quote(`${page.url.pathname} is a calendar`, /BEGIN:VCALENDAR/i) : undefined;

export default defineStrategy({
  name: 'icalendar',
  version: 1,
  keyed: { kind: 'standard', name: 'iCalendar feed' },
  addressesAre: 'documents',
  description: 'The meetings in a calendar feed, and their attachments. A feed is a window, so its count is a floor.',
  sightings: [
    { host: 'www.mpea.com', status: 'reported' },
    { host: 'www.morgantownwv.gov', status: 'reported' },
  ],

  async recognise(seed) {
    const { page } = seed;
    const itself = quoteStart(page);
    if (itself) return { evidence: [itself], scope: page.url.href, fit: 'exact', state: readCalendar(page, page) };
    // A crawl reads the feeds that it meets, and a product lists all that its feed would.
    const [url] = seed.offline ? [] : calendarsOf(page);
    if (!url || (await seed.claimed)) return undefined;
    const { page: feed, evidence = [] } = (await confirm(seed, url.href, quoteStart)) ?? {};
    const calendar = feed && readCalendar(feed, page);
    if (!calendar?.records.length) return undefined;
    const link = page.quote('The page links a calendar feed', /\.ics|webcal:|[/?&;=]ical/i);
    return { evidence: [link, ...evidence], scope: url.href, fit: 'weak', state: calendar };
  },

  enumerate: ({ records, meetings }) => ({ files: records, meetings, incomplete: WINDOW }),
});
