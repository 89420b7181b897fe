import type { Address } from '../../shared/model/address.ts';
import type { Correction } from '../../shared/model/corrections.ts';
import { isDay } from '../../shared/model/days.ts';
import { groupMeetings } from '../../shared/model/meetings.ts';
import type { Correction as Overlay } from '../../shared/model/record-history.ts';
import { type Posted, type Standing, standingOf } from '../../shared/model/rhythm.ts';
import { formatDay } from '../../shared/wording/format.ts';
import type { Store } from '../store/store.ts';
import { type Filed, fileRecords } from './corrections.ts';

/** The record's fields as they are filed. */
function fieldsOf({
  record,
  filing: { date, body, kind },
  decidedBy,
}: Filed): Pick<Address, 'date' | 'period' | 'body' | 'kind'> {
  const corrected = date && isDay(date) ? { date, period: undefined } : { date: undefined, period: date };
  const when = decidedBy.date ? corrected : { date: record.reading.date, period: record.reading.period };
  return { ...when, body, kind: kind as Address['kind'] };
}

/** Only what differs from the reading, so that most records have none. */
function overlayOf(filed: Filed): Overlay | undefined {
  const entries = Object.entries(fieldsOf(filed))
    .filter(([name, value]) => value !== filed.record.reading[name as keyof Address])
    .map(([name, value]): [string, unknown] => [name, value ?? null]);
  if (filed.filing.excluded) entries.push(['excluded', true]);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

const postedOf = (filed: Filed): Posted => ({
  ...filed.record.reading,
  ...fieldsOf(filed),
  addedOn: filed.record.addedOn,
});

/** Applies a Source's corrections to all its records, and judges its publishing afresh. Call it in a write. */
export function refile(store: Store, source: string): void {
  const all = fileRecords(
    store.corrections.recordsOf(source),
    store.corrections.of(source),
    store.sources.get(source)?.site,
  );
  store.records.correct(
    all.flatMap((filed) => {
      const correction = overlayOf(filed);
      return (JSON.stringify(correction) ?? null) === filed.record.overlay ? [] : { id: filed.record.id, correction };
    }),
  );
  const ranAt = store.standings.ranAt(source);
  if (!ranAt) return;
  const counted = all.filter(({ filing }) => !filing.excluded);
  const files = counted.filter(({ record }) => !record.isMeeting).map(postedOf);
  const rows = counted.filter(({ record }) => record.isMeeting && !record.isRemoved).map(postedOf);
  store.standings.set(source, standingOf(files, groupMeetings(files, rows), formatDay(ranAt)));
}

/** Refiles the Sources whose records came by no run. */
export function refileUnjudged(store: Store): void {
  for (const source of store.standings.lacking()) store.writeDerived(() => refile(store, source));
}

/** What each Source had failed to publish at its latest run. */
export function standingsOf(store: Store): Map<string, Standing> {
  refileUnjudged(store);
  return store.standings.all();
}

export function setCorrections(store: Store, source: string, list: Correction[]): void {
  store.corrections.set(source, list);
  refile(store, source);
}
