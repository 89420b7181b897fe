// The lists of the Records view as files: records, meetings, and what is missing.
import { headingsOf } from '../../shared/model/fields.ts';
import type {
  FoundMeeting,
  FoundRecord,
  ListName,
  OfSource,
  RecordFormat,
  RecordQuery,
} from '../../shared/model/record-query.ts';
import { jsonLine } from '../../shared/wording/format.ts';
import { type Listed, type ScreenOptions, UrlScreen } from '../records/files/url-screen.ts';
import { findLapses, findMeetings } from '../records/meetings.ts';
import { eachRecord } from '../records/search.ts';
import type { Store } from '../store/store.ts';
import { csvHeader, csvLines, withHeadings } from './csv.ts';

const ROWS_A_PIECE = 1000;

const COLUMNS: Record<ListName, string[]> = {
  records:
    'source url title date period body kind meetingStatus modified size foundOn offsite firstSeen lastSeen removedAt'.split(
      ' ',
    ),
  meetings: 'source date body title status agenda packet minutes foundOn'.split(' '),
  missing: 'source lapse body date everyDays asOf truncated foundOn'.split(' '),
};

/** A record without what is the store's own business. */
export const publicRecord = ({ id: _id, category: _category, ...record }: FoundRecord) => record;

function publicMeeting({ files, ...meeting }: FoundMeeting) {
  const urlOf = (kind: string): string | undefined => files.find((file) => file.kind === kind && !file.removedAt)?.url;
  const papers = { agenda: urlOf('agenda'), packet: urlOf('packet'), minutes: urlOf('minutes') };
  return {
    ...meeting,
    ...papers,
    files: files.map(({ url, title, kind, removedAt }) => ({ url, title, kind, removedAt })),
  };
}

function rowsOf(store: Store, list: ListName, query: RecordQuery): Iterable<OfSource> {
  if (list === 'records') return eachRecord(store, query).map(publicRecord);
  return list === 'meetings' ? findMeetings(store, query).map(publicMeeting) : findLapses(store, query);
}

function* inPieces<Row>(rows: Iterable<Row>): Generator<Row[]> {
  let piece: Row[] = [];
  for (const row of rows) {
    if (piece.push(row) < ROWS_A_PIECE) continue;
    yield piece;
    piece = [];
  }
  yield piece;
}

function cellsOf(row: OfSource, columns: string[], headings: string[]): (string | number | undefined)[] {
  const [ours, theirs] = [new Map(Object.entries(row)), new Map(Object.entries(row.fields))];
  const cellOf = (value?: string | number | true) => (value === true ? 'yes' : value);
  return [...columns.map((column) => cellOf(ours.get(column))), ...headings.map((heading) => theirs.get(heading))];
}

/** A file's text, a piece at a time. `count` and `notes` are final once all of it has been read. */
export interface FoundExport {
  text: Iterable<string>;
  count: number;
  notes: string[];
}

/** Addresses are handed to other programs, so those that are gone, private or forbidden are left out. */
async function urlList(
  store: Store,
  records: () => Iterable<FoundRecord>,
  options?: ScreenOptions,
): Promise<FoundExport> {
  const sites = new Map(store.sources.rows().map(({ id, site }) => [id, site]));
  function* listed(): Generator<Listed> {
    for (const { source, url, removedAt } of records())
      if (!removedAt) yield { site: sites.get(source) ?? url, urls: [url] };
  }
  const screen = await UrlScreen.of(store, listed(), options);
  function* text(): Generator<string> {
    for (const piece of inPieces(listed())) {
      const urls = piece.flatMap((each) => screen.pass(each));
      result.count += urls.length;
      yield urls.map((url) => `${url}\n`).join('');
    }
    result.notes = screen.notes;
  }
  const result: FoundExport = { text: text(), count: 0, notes: [] };
  return result;
}

export interface ExportRequest {
  list: ListName;
  query: RecordQuery;
  format: RecordFormat;
  /** Only so many of the first rows. */
  limit?: number;
}

export async function exportFound(store: Store, request: ExportRequest, options?: ScreenOptions): Promise<FoundExport> {
  const { list, query, format, limit = Number.POSITIVE_INFINITY } = request;
  if (format === 'urls') return urlList(store, () => eachRecord(store, query).take(limit), options);
  function* text(): Generator<string> {
    const headings = headingsOf([...store.searchIndex.columns().values()]);
    if (format === 'csv') yield csvHeader(withHeadings(COLUMNS[list], headings));
    for (const piece of inPieces(Iterator.from(rowsOf(store, list, query)).take(limit))) {
      result.count += piece.length;
      yield format === 'csv'
        ? csvLines(piece.map((row) => cellsOf(row, COLUMNS[list], headings)))
        : piece.map(jsonLine).join('');
    }
  }
  const result: FoundExport = { text: text(), count: 0, notes: [] };
  return result;
}
