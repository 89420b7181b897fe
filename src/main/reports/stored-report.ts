import { Refusal } from '../../shared/model/refusal.ts';
import type { Report } from '../../shared/model/report.ts';
import { jsonLine } from '../../shared/wording/format.ts';
import { withStandings } from '../sources/known-crumbs.ts';
import { noteOfHost } from '../sources/notes.ts';
import { sourceNamed } from '../sources/pin.ts';
import { asDecided, describeSetback, resultOf, seedNumbered, setbackOf } from '../sources/results.ts';
import type { Store } from '../store/store.ts';
import { toHar } from './har.ts';
import { htmlReport, type SavedReport } from './html-report.ts';

export type ReportFormat = 'html' | 'har';

/** The text of a file that holds each seed's result, with its decisions or its quoted responses. */
export function storedReport(store: Store, seedIds: number[], format: ReportFormat): string {
  const stored = seedIds.map((seedId) => {
    const row = seedNumbered(store, seedId);
    const [result, failed] = [resultOf(store, row), setbackOf(store, row)];
    if (!result) throw new Refusal('That host has not been investigated yet.');
    const sources = [...store.sources.idsForSeed(seedId), ...store.sources.idsSharedBy(seedId)].map((id) =>
      sourceNamed(store, id),
    );
    const report: SavedReport = {
      ...withStandings(store, asDecided(store, seedId, result)),
      decisions: store.decisions.of(seedId),
      note: noteOfHost(store, row.address),
      sources,
      leftOut: (sources.length ? sources : [store.seeds.requestOf(seedId)]).flatMap(({ leftOut = [] }) => leftOut),
      setback: failed ? describeSetback(failed) : undefined,
    };
    return [report as Report, row.investigationId ?? 0] as const;
  });
  const ids = new Map(stored);
  const reports = [...ids.keys()];
  if (format === 'html') return htmlReport(reports);
  const har = toHar(reports, (report, request) => store.investigations.responseText(ids.get(report) ?? 0, request));
  return jsonLine(har);
}
