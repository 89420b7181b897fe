import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import type { Listed } from '../../shared/model/columns.ts';
import { isFile } from '../page/documents.ts';
import { mergeRecords } from '../reader/merge.ts';
import { identityOf } from './identity.ts';
import type { Observations, Sighting } from './model.ts';
import { wordsOf } from './titles.ts';

/** Among a strategy's pages, one that is no file and no meeting's or dataset's page. There may be millions. */
export const isBarePage = ({ url, kind, body }: Address): boolean => !kind && !body && !isFile(new URL(url));

export const sightingOf = (type: Sighting['type'], reading: Listed, identity = identityOf(reading.url)): Sighting => ({
  identity,
  type,
  reading,
  pages: reading.foundOn ? [reading.foundOn] : [],
});

export function fileSightings({ files, visits = [] }: Observations): Sighting[] {
  const sightings = new Map<string, Sighting>();
  for (const file of files) {
    const sighting = sightingOf('file', file);
    if (!sightings.has(sighting.identity)) sightings.set(sighting.identity, sighting);
  }
  const listings = new Map<Sighting, Address[]>();
  for (const visit of visits) {
    for (const file of visit.files) {
      const sighting = sightings.get(identityOf(file.url));
      if (!sighting) continue;
      if (!sighting.pages.includes(visit.url)) sighting.pages.push(visit.url);
      if (!listings.get(sighting)?.push(file)) listings.set(sighting, [file]);
    }
  }
  for (const [sighting, [first, ...others]] of listings) {
    if (!first) continue;
    // Which page a crawl happens to read first must not decide a record's fields.
    const { url, offsite } = sighting.reading;
    if (others.length) sighting.reading = { ...mergeRecords([first, ...others]), url, ...(offsite && { offsite }) };
    for (const { title } of [first, ...others]) {
      if (title && title !== sighting.reading.title) (sighting.otherTitles ??= []).push(title);
    }
  }
  return [...sightings.values()];
}

/** A meeting has no address of its own, so it is known by its site, its day and its body. */
function meetingSightings(meetings: ListedMeeting[], site: string): Sighting[] {
  const sightings = new Map<string, Sighting>();
  const [host] = identityOf(site).split('/');
  for (const { date, body, title, status: meetingStatus, foundOn = site } of meetings) {
    const identity = `meeting:${host} ${date} ${wordsOf(body).join(' ')}`;
    const twin = sightings.get(identity);
    if (twin && (twin.reading.meetingStatus || !meetingStatus)) continue;
    sightings.set(
      identity,
      sightingOf('meeting', { url: foundOn, title, date, body, foundOn, meetingStatus }, identity),
    );
  }
  return [...sightings.values()];
}

/** All that a run saw but its bare pages, each once. */
export const sightingsOf = (seen: Observations, site: string): Sighting[] => [
  ...fileSightings(seen),
  ...meetingSightings(seen.meetings ?? [], site),
  ...(seen.portals ?? []).map((link) => sightingOf('portal', link, `portal:${site} ${new URL(link.url).host}`)),
];
