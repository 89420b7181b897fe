import * as z from 'zod';
import {
  type Address,
  closest,
  type Element,
  optional,
  type Page,
  parameter,
  readDate,
  scriptLiteral,
  selectFirst,
  textOf,
} from '#kit';

export interface Meetings {
  addresses: Address[];
  /** Meeting ids, whether or not they have documents. */
  units: string[];
  capped: boolean;
}

interface Meeting {
  id: string;
  name?: string;
  date?: string;
}

const CAP = 100;

/** By the product's number for each. */
const DOCUMENTS = [
  { type: '1', label: 'Agenda', flag: 'IsAgendaAvailable' },
  { type: '2', label: 'Minutes', flag: 'IsMinutesAvailable' },
  { type: '3', label: 'Summary', flag: 'IsSummaryAvailable' },
  { type: '5', label: 'Agenda packet', flag: 'IsAgendaPacketAvailable', attached: true },
  { type: '6', label: 'Minutes packet', flag: 'IsMinutesPacketAvailable', attached: true },
];

const searchResults = () =>
  z.object({
    Meetings: z.array(
      z.looseObject({
        ID: z.union([z.int(), z.string().regex(/^\d+$/)]),
        Name: optional(z.string()),
        Time: optional(z.string()),
      }),
    ),
    ErrorOccurred: optional(z.boolean()),
    WarningCode: optional(z.string()),
  });

// The server ignores the file's name, so the id stands in for it and a renamed meeting keeps its addresses.
const addressOf = (root: string, { id, name, date }: Meeting, document: (typeof DOCUMENTS)[number]): Address => ({
  url: `${root}Documents/DownloadFileBytes/${id}.pdf?documentType=${document.type}&meetingId=${id}${document.attached ? '&isAttachment=true' : ''}`,
  title: [name, document.label].filter(Boolean).join(': '),
  date,
});

function fromLiteral(literal: unknown, root: string): Meetings {
  const { data } = searchResults().safeParse(literal);
  if (!data || data.ErrorOccurred) throw new Error('The search answers with an error.');
  const addresses = data.Meetings.flatMap((row) => {
    const meeting = { id: String(row.ID), name: row.Name, date: readDate(row.Time, 'month-first') };
    return DOCUMENTS.filter(({ flag }) => row[flag] === true).map((document) => addressOf(root, meeting, document));
  });
  const units = data.Meetings.map(({ ID }) => String(ID));
  return { addresses, units, capped: units.length >= CAP || data.WarningCode === 'SEARCHLIMITHIT' };
}

/** From the link's row, or from the title of a single meeting's page. */
function describe(page: Page, link: Element): Omit<Meeting, 'id'> {
  const row = closest(link, 'tr');
  if (!row) {
    const [, name, time] = /^(.+) - (\d+\/\d+\/\d{4})/.exec(page.title) ?? [];
    return { name, date: readDate(time, 'month-first') };
  }
  const cell = (type: string): string => textOf(selectFirst(row, `[data-sortable-type=${type}]`));
  const [name, body] = [cell('mtgName') || textOf(selectFirst(row, 'td')), cell('mtgType')];
  // Some clerks name a meeting by its date alone.
  return {
    name: body && readDate(name, 'month-first') && !name.includes(body) ? `${body}, ${name}` : name,
    date: readDate(cell('mtgTime') || textOf(row), 'month-first'),
  };
}

function fromLinks(page: Page, root: string): Meetings {
  const ids = new Set(page.select('tr[data-meeting-id]').map(({ attribs }) => attribs['data-meeting-id'] ?? ''));
  const addresses = page.links.flatMap(({ url, element }) => {
    const path = url.href.toLowerCase().startsWith(root.toLowerCase()) ? url.pathname : '';
    const isFile = /\/Documents\/DownloadFile(?:Bytes)?\//i.test(path);
    if (!isFile && !/\/Meetings\/ViewMeeting$/i.test(path)) return [];
    const id = parameter(url, isFile ? 'meetingId' : 'id') ?? '';
    if (!/^\d+$/.test(id) || parameter(url, 'itemId')) return [];
    ids.add(id);
    const document = DOCUMENTS.find(({ type }) => type === parameter(url, isFile ? 'documentType' : 'doctype'));
    // The link to a recording names a document too, published or not.
    const isRecording = /media|video/i.test(`${element.attribs.id} ${textOf(element)}`);
    return document && !isRecording ? [addressOf(root, { id, ...describe(page, element) }, document)] : [];
  });
  const rows = Math.max(ids.size, page.select('#meetings-list tbody > tr:has(> td + td)').length);
  const limited = /search limit/i.test(textOf(page.first('#footer-results-message')));
  return { addresses, units: [...ids], capped: rows >= CAP || limited };
}

/** The meetings on a page of either generation. */
export function readMeetings(page: Page, root: string): Meetings {
  const literal = page.mentions('SearchResults(') ? scriptLiteral(page, /new\s+SearchResults\(/) : undefined;
  return literal === undefined ? fromLinks(page, root) : fromLiteral(literal, root);
}
