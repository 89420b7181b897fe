import {
  type Entry,
  type Harvest,
  isMeetingPaper,
  kindIn,
  onOrigin,
  type Page,
  promiseOf,
  promiseOfPage,
  type Step,
} from '#kit';
import { archivePartsOf, type Home, homeOf, isMeetingLink, type Part } from './archive.ts';
import { isHandout, type Listing, listingOf } from './listing.ts';
import { firstPageOf, hasPreviousPage, nextPagesOf } from './pager.ts';
import { floor, showsOtherYears, unfollowed } from './unfollowed.ts';

/** A page of the archive: what it lists, and where it leads. */
export interface Sheet {
  page: Page;
  listing: Listing;
  parts: Part[];
  meetings: Entry[];
}

export function sheetOf(page: Page, home: Home, listing = listingOf(page)): Sheet {
  const meetings = listing.pages().filter((entry) => isMeetingLink(entry, home));
  const ofMeetings = new Set(meetings.map(({ link }) => link.url.href));
  const parts = archivePartsOf(page, home, listing.records.length > 0).filter(({ url }) => !ofMeetings.has(url.href));
  return { page, listing, parts, meetings };
}

/** An address that gives no sign of it may still be the file itself. */
const isFileReply = ({ kind }: Page): boolean => kind === 'pdf' || kind === 'binary';

/** It keeps the link's record and not its entry, which would hold the whole page's tree until the step is read. */
const meetingStep = ({ record: meeting, label }: Entry): Step => ({
  request: { url: meeting.url, purpose: "read a meeting's page" },
  read(page) {
    if (isFileReply(page)) return { files: [meeting] };
    const { documents, records } = listingOf(page);
    // A calendar of meetings may list a fair too, behind the same "Read more".
    if (!records.length && !isMeetingPaper(meeting.kind) && !promiseOf(label) && !promiseOfPage(page)) return {};
    const lone = documents.length === 1 ? meeting.kind : undefined;
    const files = documents.map((entry) => {
      const { date = meeting.date, body = meeting.body, kind = lone } = entry.record;
      return isHandout(entry) ? entry.record : { ...entry.record, date, body, kind };
    });
    return { files };
  },
});

const archiveStep = (url: URL, home: Home, number: number, label = ''): Step => ({
  request: { url: url.href, purpose: 'read the archive' },
  read(page) {
    if (isFileReply(page)) return { files: [{ url: url.href, title: label || undefined, kind: kindIn(label) }] };
    const sheet = sheetOf(page, home);
    const { listing, meetings } = sheet;
    // A server may ignore the year that it is asked for, and leave the choice to a script.
    if (showsOtherYears(listing, label))
      return { files: listing.files, incomplete: floor(page, `does not show ${label} when asked to`) };
    // A page without records ends the trail, unless it is a list of years: a calendar's "next" never ends.
    if (listing.records.length || meetings.length) return harvestOf(sheet, home, nextPagesOf(page, number), number + 1);
    const files = number > 1 ? listing.files : [];
    const goesOn = files.length > 0 && nextPagesOf(page, number).length > 0;
    const incomplete = goesOn ? floor(page, 'has pages after one without records, which were not read') : undefined;
    return { children: partSteps(sheet.parts, home), files, incomplete };
  },
});

const partSteps = (parts: Part[], home: Home): Step[] =>
  parts.filter(({ url }) => onOrigin(url, home.url)).map(({ url, label }) => archiveStep(url, home, 1, label));

/** A sheet's files and its steps. Each of `nexts` is page `number` of a pager. */
function harvestOf(sheet: Sheet, home: Home, nexts: URL[], number: number): Harvest {
  const { page, listing, parts, meetings } = sheet;
  const [next, ...others] = nexts.map((url) => archiveStep(url, home, number));
  return {
    files: listing.files,
    children: [...others, ...partSteps(parts, home), ...meetings.map(meetingStep)],
    next,
    incomplete: unfollowed(page, listing, parts, !!next),
  };
}

/** The walk's start. A list that was entered in its middle is read from its first page. */
export function startAt(page: Page, listing: Listing): Harvest {
  const home = homeOf(page);
  const sheet = sheetOf(page, home, listing);
  const first = firstPageOf(page);
  if (first) return harvestOf(sheet, home, [first], 1);
  const harvest = harvestOf(sheet, home, nextPagesOf(page, 1), 2);
  return hasPreviousPage(page)
    ? { ...harvest, incomplete: floor(page, 'has pages before it, which were not read') }
    : harvest;
}
