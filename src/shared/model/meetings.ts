import type { Address, ListedMeeting, RecordKind } from './address.ts';

export const UPCOMING_DAYS = 14;
/** How far back the meetings of all bodies are listed at once. */
export const PAST_DAYS = 30;

/** In the order in which a meeting publishes them. */
export const PAPERS = ['agenda', 'packet', 'minutes'] as const;
const MEETING_KINDS: (RecordKind | undefined)[] = [...PAPERS, 'recording'];

/** One body's sitting on one day. */
export interface Meeting<File extends Address = Address> extends ListedMeeting {
  files: File[];
}

/** A `date` that only repeats the day of the file's last change is not known to be a meeting's. */
const hasOwnDay = ({ date, modified, reasons }: Address): boolean => !!date && (date !== modified || !!reasons?.date);

const provesMeeting = ({ kind, meetingStatus }: Address): boolean => MEETING_KINDS.includes(kind) || !!meetingStatus;

function rankOf({ kind }: Address): number {
  const rank = MEETING_KINDS.indexOf(kind);
  return rank < 0 ? MEETING_KINDS.length : rank;
}

export const hasKind = ({ files }: Meeting, kind: RecordKind): boolean => files.some((file) => file.kind === kind);

function meetingsOnDay<File extends Address>(date: string, files: File[], rows: Address[]): Meeting<File>[] {
  const bodies = new Set([...files.filter(provesMeeting), ...rows].map(({ body }) => body));
  // What names no body belongs to the day's only one. Among several, it stays apart.
  const [first, ...others] = [...bodies].filter(Boolean);
  const bodyOf = ({ body }: { body?: string }): string | undefined => body ?? (others.length ? undefined : first);
  const [filesOf, rowsOf] = [Map.groupBy(files, bodyOf), Map.groupBy(rows, bodyOf)];
  return [...new Set([...bodies].map((body) => bodyOf({ body })))].map((body) => {
    const own = (filesOf.get(body) ?? []).sort((a, b) => rankOf(a) - rankOf(b));
    const listed = rowsOf.get(body) ?? [];
    const statuses = [...listed, ...own].map(({ meetingStatus }) => meetingStatus);
    const status = statuses.includes('cancelled') ? 'cancelled' : statuses.find(Boolean);
    return { date, body, title: listed[0]?.title, status, foundOn: (listed[0] ?? own[0])?.foundOn, files: own };
  });
}

/** One Source's files, and the rows in which its site lists meetings, as meetings, oldest first. */
export function groupMeetings<File extends Address>(records: File[], rows: Address[] = []): Meeting<File>[] {
  const filesOn = Map.groupBy(records.filter(hasOwnDay), ({ date = '' }) => date);
  const rowsOn = Map.groupBy(rows, ({ date = '' }) => date);
  return [...new Set([...filesOn.keys(), ...rowsOn.keys()])]
    .sort()
    .flatMap((date) => meetingsOnDay(date, filesOn.get(date) ?? [], rowsOn.get(date) ?? []));
}
