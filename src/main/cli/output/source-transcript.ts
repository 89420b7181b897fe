import { recordsIn } from '../../../shared/model/recognitions.ts';
import type { Evidence } from '../../../shared/model/report.ts';
import type { FinishedRun } from '../../../shared/model/runs.ts';
import type { Source } from '../../../shared/model/source.ts';
import { isDrift } from '../../../shared/model/warnings.ts';
import { formatDay } from '../../../shared/wording/format.ts';
import { describeMeasure, describeRun } from '../../../shared/wording/runs.ts';
import { paint } from '../terminal.ts';
import { recordPageLines, remainderLines } from './crawl-lines.ts';
import { section, warningLines } from './report-transcript.ts';

const evidenceLines = (evidence: Evidence[]): string[] =>
  evidence.flatMap(({ what, excerpt }) => [what, `    ${excerpt.match.replace(/\s+/g, ' ').slice(0, 100)}`]);

const pinLines = ({ strategy, strategyVersion, keyed, measure, addressesAre, evidence }: Source): string[] =>
  section('pinned', [
    `${strategy} version ${strategyVersion} (${keyed.kind}: ${keyed.name})${measure ? `: ${describeMeasure(measure, addressesAre)}` : ''}`,
    ...evidenceLines(evidence),
  ]);

/** The drift warnings, the old evidence beside the new, and the commands that settle them. */
export function driftLines(source: Source): string[] {
  const { id, drift, warnings } = source;
  if (!drift) return [];
  const choices = [
    ...(drift.offer ? [`leadline source accept ${id}    pins ${drift.offer} as it is now`] : []),
    `leadline source dismiss ${id}   keeps the pin`,
  ];
  return [
    ...warningLines(warnings.filter(isDrift)),
    ...pinLines(source),
    ...section('now', [drift.summary, ...evidenceLines(drift.evidence)]),
    ...section('next', choices),
  ];
}

function runLines(run: FinishedRun): string[] {
  const { count, offsiteCount = 0, pageCount = 0 } = run;
  return [
    ...section('latest run', [`${formatDay(run.startedAt)}  ${describeRun(run)}`]),
    ...section('pages', recordPageLines(run, count + offsiteCount - pageCount)),
    ...section('not read', remainderLines(run)),
  ];
}

export function sourceLines(source: Source, latest?: FinishedRun): string[] {
  const { id, site, scope, ledBy, warnings, decisions, drift, baseline, documents, addressesAre } = source;
  return [
    paint('bold', id),
    ...section('site', [site]),
    ...section('covers', scope === site ? [] : [scope]),
    ...section('linked from', ledBy ? [ledBy] : []),
    ...(drift ? [] : pinLines(source)),
    ...section('baseline', baseline && recordsIn(baseline) ? [describeMeasure(baseline, addressesAre)] : []),
    ...section(
      'runs list',
      addressesAre === 'pages' ? [documents ? 'its pages, and the documents on them' : 'its pages only'] : [],
    ),
    ...(latest ? runLines(latest) : []),
    ...section('left out', source.leftOut ?? []),
    ...warningLines(warnings.filter((warning) => !isDrift(warning))),
    ...section(
      'decisions',
      decisions.map(
        ({ at, verdict, strategy, note }) =>
          `${formatDay(at)}  ${verdict} ${verdict === 'dismissed' ? 'drift' : strategy}${note ? `: ${note}` : ''}`,
      ),
    ),
    ...driftLines(source),
  ];
}
