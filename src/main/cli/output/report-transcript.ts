import { type Listed, listedIn } from '../../../shared/model/columns.ts';
import type { Crumb, HostStanding } from '../../../shared/model/crumbs.ts';
import { isFolded } from '../../../shared/model/crumbs.ts';
import { placesIn } from '../../../shared/model/places.ts';
import { isClosed, keyOf, recordsIn } from '../../../shared/model/recognitions.ts';
import { type Counts, countRows } from '../../../shared/model/record-counts.ts';
import type { Probe, Recognition, RememberedReport, Warning } from '../../../shared/model/report.ts';
import { shownIn, warningsFor } from '../../../shared/model/warnings.ts';
import { describeRejection, describeStanding } from '../../../shared/wording/crumbs.ts';
import {
  describeCount,
  formatBytes,
  formatDuration,
  formatNumber,
  inert,
  inWords,
  listFirst,
  plural,
} from '../../../shared/wording/format.ts';
import {
  describeOffsite,
  describeRecord,
  describeYearsHeld,
  OFFSITE_MEANING,
} from '../../../shared/wording/records.ts';
import { clipped, paint, shellWord, table } from '../terminal.ts';
import { recordPageLines, remainderLines } from './crawl-lines.ts';
import type { NextStep } from './next-step.ts';

const CRUMBS_SHOWN = 8;
const LONGEST_CRUMB = 200;
const ADDRESSES_SHOWN = 3;
const GROUPS_SHOWN = 5;
const TONE = {
  recognised: 'green',
  refused: 'magenta',
  'wrong-address': 'cyan',
  unrecognised: 'dim',
  blocked: 'yellow',
  unreachable: 'red',
} as const;

/** A label in the margin, and lines of inert text beside it. */
export function section(label: string, lines: string[], style: Parameters<typeof paint>[0] = 'dim'): string[] {
  return lines.map((line, i) => `  ${i ? ' '.repeat(15) : paint(style, label.padEnd(15))}${inert(line)}`);
}

export const warningLines = (warnings: Warning[]): string[] =>
  warnings.flatMap(({ message, serious }) =>
    section(serious ? 'WARNING' : 'warning', [message], serious ? ['bold', 'red'] : 'yellow'),
  );

const describe = ({ keyed, evidence, ...where }: Recognition): string[] => [
  `${keyOf(where)} (${keyed.kind}: ${keyed.name})`,
  ...evidence.map(({ what }) => what),
];

const recordLines = (records: Listed[]): string[] =>
  records.slice(0, ADDRESSES_SHOWN).flatMap((record) => {
    const details = describeRecord(record);
    return details ? [record.url, `     ${details}`] : record.url;
  });

function largest(counts: Counts): string[] {
  const named = counts.map(([name, count]) => `${name} (${formatNumber(count)})`);
  return named.length ? [listFirst(named, GROUPS_SHOWN)] : [];
}

const breakdownLines = (records: Listed[]): string[] => [
  ...section('years', [describeYearsHeld(countRows(records, 'year'))].filter(Boolean)),
  ...section('bodies', largest(countRows(records, 'body'))),
  ...section('kinds', largest(countRows(records, 'kind'))),
];

function probeLines(probe: Probe, { addressesAre }: Recognition, isTop: boolean): string[] {
  const { declaredTotal, declaredUnit, stoppedBecause, addresses, offsite = [], check } = probe;
  const declared =
    declaredTotal === undefined ? '' : `; the site declares ${formatNumber(declaredTotal)} ${declaredUnit}`;
  const samples = check.samples.flatMap(({ url, status, kind, title, problem, encloses }) => [
    [status ?? problem, kind, url, title && `"${title}"`].filter(Boolean).join('  '),
    ...encloses.slice(0, ADDRESSES_SHOWN).map((document) => `     encloses ${document}`),
  ]);
  return [
    ...section('probe', [
      `${describeCount(probe, addressesAre)}${isTop ? '' : `, by ${keyOf(probe)}`}${declared}`,
      ...(stoppedBecause ? [`stopped: ${stoppedBecause}`] : []),
      ...recordLines(addresses),
    ]),
    ...section(
      'offsite',
      offsite.length ? [`${describeOffsite(offsite.length)}. ${OFFSITE_MEANING}`, ...recordLines(offsite)] : [],
    ),
    ...section('pages', recordPageLines(probe, recordsIn(probe))),
    ...section('not read', remainderLines(probe)),
    ...breakdownLines(listedIn(probe)),
    ...section('samples', [`${inWords(check.state)}: ${check.message}`, ...samples]),
  ];
}

export function crumbLines(crumbs: (Crumb & Partial<HostStanding>)[]): string[] {
  const shown = crumbs.filter((crumb) => !isFolded(crumb)).slice(0, CRUMBS_SHOWN);
  const rows = shown.map(({ host, url, links, hint, via, words, promise = 0, ...known }) => [
    host,
    plural(links, 'link'),
    [
      words && `"${words}"`,
      (hint || via !== 'link' || promise > 0) && clipped(url, LONGEST_CRUMB),
      describeStanding(known),
    ]
      .filter(Boolean)
      .join('  '),
  ]);
  const folded = crumbs.length - shown.length;
  return [...table(rows), ...(folded ? [`and ${plural(folded, 'more host')}`] : [])];
}

/** One report, laid out for people. */
export function transcript(report: RememberedReport, { notes, command }: NextStep): string[] {
  const { seed, outcome, recognitions, probe, usage, limits, rejections } = report;
  const [top, ...runnersUp] = recognitions;
  const shown = shownIn(report);
  const places = placesIn(report);
  const answer = seed.status === null ? '' : `  →  ${seed.status}, ${formatBytes(seed.bytes)}, ${seed.kind}`;
  const spent = `${usage.requests} of ${plural(limits.maxRequests, 'request')}, ${formatBytes(usage.bytes)}, ${formatDuration(usage.ms)}`;
  return [
    '',
    ...section('seed', [`${seed.final || seed.requested}${answer}`, ...seed.evidence.map(({ what }) => what)]),
    ...section(
      inWords(outcome),
      [...(outcome === 'recognised' && !isClosed(report) ? [] : [report.summary]), ...(top ? describe(top) : [])],
      ['bold', TONE[outcome]],
    ),
    ...runnersUp.flatMap((recognition) =>
      section(places.includes(recognition) ? 'goes with it' : 'runner-up', describe(recognition)),
    ),
    ...(probe && shown ? probeLines(probe, shown, shown === top) : []),
    ...warningLines(warningsFor(report, shown)),
    ...section('before', rejections.map(describeRejection), 'yellow'),
    ...section('crumbs', crumbLines(report.crumbs)),
    ...section('spent', [spent]),
    ...section('next', notes),
    ...(command ? ['', `  ${paint('bold', ['leadline', ...command].map(shellWord).join(' '))}`] : []),
  ];
}
