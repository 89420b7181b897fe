import {
  describeRejection,
  type HostStanding,
  isFolded,
  noteOn,
  type RememberedReport,
} from '../../shared/crumb-ledger.ts';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNumber,
  inert,
  plural,
  warningsFor,
} from '../../shared/format.ts';
import type { Crumb, Probe, Recognition, Warning } from '../../shared/report.ts';
import { paint, shellWord, table } from './terminal.ts';

const CRUMBS_SHOWN = 8;
const ADDRESSES_SHOWN = 3;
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

const describe = ({ strategy, keyed, evidence }: Recognition): string[] => [
  `${strategy} (${keyed.kind}: ${keyed.name})`,
  ...evidence.map(({ what }) => what),
];

function probeLines(probe: Probe, unit: string): string[] {
  const { count, declaredTotal, declaredUnit, stoppedBecause, addresses, check } = probe;
  const declared =
    declaredTotal === undefined ? '' : `; the site declares ${formatNumber(declaredTotal)} ${declaredUnit}`;
  const samples = check.samples.flatMap(({ url, status, kind, title, problem, encloses }) => [
    [status ?? problem, kind, url, title && `"${title}"`].filter(Boolean).join('  '),
    ...encloses.slice(0, ADDRESSES_SHOWN).map((document) => `     encloses ${document}`),
  ]);
  return [
    ...section('probe', [
      `${formatCount(count, probe)} ${count === 1 ? unit.slice(0, -1) : unit}${declared}`,
      ...(stoppedBecause ? [`stopped: ${stoppedBecause}`] : []),
      ...addresses.slice(0, ADDRESSES_SHOWN).map(({ url }) => url),
    ]),
    ...section('samples', [`${check.state.replace('-', ' ')}: ${check.message}`, ...samples]),
  ];
}

export function crumbLines(crumbs: (Crumb & Partial<HostStanding>)[]): string[] {
  const shown = crumbs.filter((crumb) => !isFolded(crumb)).slice(0, CRUMBS_SHOWN);
  const rows = shown.map(({ host, url, links, hint, via, ...known }) => [
    host,
    plural(links, 'link'),
    hint || via !== 'link' ? url : '',
    noteOn(known),
  ]);
  const folded = crumbs.length - shown.length;
  return [...table(rows), ...(folded ? [`and ${plural(folded, 'more host')}`] : [])];
}

/** One report, laid out for people. `id` is the Source id to suggest. */
export function transcript(report: RememberedReport, id: string | undefined): string[] {
  const { seed, outcome, recognitions, probe, usage, limits, rejections } = report;
  const [top, ...runnersUp] = recognitions;
  const answer = seed.status === null ? '' : `  →  ${seed.status}, ${formatBytes(seed.bytes)}, ${seed.kind}`;
  const spent = `${usage.requests} of ${plural(limits.maxRequests, 'request')}, ${formatBytes(usage.bytes)}, ${formatDuration(usage.ms)}`;
  const crumb = outcome === 'wrong-address' ? report.crumbs[0] : undefined;
  const command = id
    ? `leadline source add ${id} --site ${shellWord(seed.final)}`
    : crumb && `leadline investigate ${shellWord(crumb.url)}`;
  return [
    '',
    ...section('seed', [`${seed.final || seed.requested}${answer}`, ...seed.evidence.map(({ what }) => what)]),
    ...section(
      outcome.replace('-', ' '),
      [...(outcome === 'recognised' ? [] : [report.summary]), ...(top ? describe(top) : [])],
      ['bold', TONE[outcome]],
    ),
    ...runnersUp.flatMap((recognition) => section('runner-up', describe(recognition))),
    ...(probe && top ? probeLines(probe, top.addressesAre) : []),
    ...warningLines(warningsFor(report, top)),
    ...section('before', rejections.map(describeRejection), 'yellow'),
    ...section('crumbs', crumbLines(report.crumbs)),
    ...section('spent', [spent]),
    ...section('next', [report.next]),
    ...(command ? ['', `  ${paint('bold', command)}`] : []),
  ];
}
