import type { AddressUnit } from '../../shared/model/address.ts';
import type { Sample, SampleCheck, Warning } from '../../shared/model/report.ts';
import type { WarningCode } from '../../shared/model/warning-codes.ts';
import { plural } from '../../shared/wording/format.ts';
import { mayPass } from '../authority/statuses.ts';
import { detectWall } from '../page/bot-walls.ts';
import { isNamedAsDocument } from '../page/documents.ts';
import { enclosuresOf } from '../page/enclosures.ts';
import { isSentAway } from '../page/stand-ins.ts';
import { withoutVolatile } from '../page/volatile.ts';
import type { Seen } from './glance.ts';
import { type Likeness, likenessOf } from './likeness.ts';

export interface SampleResult {
  sample: Sample;
  seen: Seen;
  /** Only a good answer has one. */
  likeness?: Likeness;
  /** Whether an equal likeness proves a copy. A page's start alone may be all template. */
  conclusive: boolean;
  /** It is the host's error or sign-in page, or a bot wall. */
  deadEnd: boolean;
  /** What sets it apart may be a counter or a banner, and it had no second look to tell. */
  unsettled?: boolean;
}

const MAX_ENCLOSURES = 50;

const WEB_PAGE_PATH = /\.(?:[sx]?html?|php|aspx?|jsp|cfm)$/i;

const textOf = ({ likeness }: SampleResult): string | undefined =>
  likeness && [likeness.title, ...likeness.lines].join('\n');

export function readSample(seen: Seen, addressesAre: AddressUnit): SampleResult {
  const { url, page, redirectsTo, problem } = seen;
  const sample: Sample = { url, redirectsTo: redirectsTo?.href, problem, encloses: [] };
  const sentAway = !!redirectsTo && isSentAway(new URL(url), redirectsTo);
  const reading = { sample, seen, conclusive: false, deadEnd: sentAway };
  if (!page) return reading;
  const wall = detectWall(page);
  if (!wall && mayPass(page.status)) {
    return { ...reading, sample: { ...sample, problem: `The host was too busy to answer (${page.status}).` } };
  }
  Object.assign(sample, { request: page.response.request, status: page.status, kind: page.kind });
  try {
    sample.title = page.title.slice(0, 200) || undefined;
    reading.deadEnd ||= wall !== undefined;
    if (!page.ok) return reading;
    if (addressesAre === 'pages') sample.encloses = enclosuresOf(page).slice(0, MAX_ENCLOSURES);
    // Files of one length that start with the same quarter of a megabyte are one file.
    const conclusive = !page.cut || (page.kind !== 'html' && 'content-length' in page.headers);
    return { ...reading, likeness: likenessOf(page, sample.encloses), conclusive };
  } catch {
    return { ...reading, sample: { ...sample, problem: 'Its markup is too deep to read.' } };
  }
}

export function largestGroup(
  readings: SampleResult[],
  keyOf: (reading: SampleResult) => string | undefined,
): SampleResult[] {
  const groups = [...Map.groupBy(readings, keyOf)].flatMap(([key, group]) => (key === undefined ? [] : [group]));
  return groups.sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The links that no other sample has. Those of a shared menu go first: it may well link to the page itself. */
function ownTargets({ likeness, seen }: SampleResult, readings: SampleResult[]): string {
  const others = new Set(readings.flatMap((each) => (each.seen === seen ? [] : (each.likeness?.targets ?? []))));
  const own = likeness?.targets.filter((url) => !others.has(url)) ?? [];
  return seen.page ? withoutVolatile(own.join('\n'), seen.page.url) : '';
}

const titleOf = ([first]: SampleResult[]): string => (first?.sample.title ? ` ("${first.sample.title}")` : '');

function faultsIn(readings: SampleResult[], missing: SampleResult, addressesAre: AddressUnit): Warning[] {
  const answered = readings.filter(({ sample }) => sample.status !== undefined);
  const faults: Warning[] = [];
  // One bad address in a spread is an ordinary stale link. Most of them is a wrong answer.
  const fault = (
    code: WarningCode,
    culprits: SampleResult[],
    what: string,
    serious = culprits.length * 2 >= answered.length,
  ): void => {
    if (!culprits.length) return;
    const message = `${culprits.length} of ${plural(answered.length, 'sampled address', 'sampled addresses')}: ${what}.`;
    faults.push({ code, message, serious: serious || undefined });
  };

  // Two names for one page are common on any site, so it takes a majority.
  const copies = largestGroup(answered, (reading) =>
    reading.conclusive ? `${textOf(reading)} ${ownTargets(reading, answered)}` : reading.seen.redirectsTo?.href,
  );
  if (copies.length > 1 && copies.length * 2 > answered.length) {
    fault('identical-samples', copies, `copies of one page${titleOf(copies)}`);
  }
  const asMissing = answered.filter(
    (reading) => reading.conclusive && missing.conclusive && textOf(reading) === textOf(missing),
  );
  fault('soft-404', asMissing, `the host's answer for a page that does not exist${titleOf(asMissing)}`);
  const deadEnds = answered.filter(({ deadEnd }) => deadEnd);
  fault('sample-dead-end', deadEnds, 'an error page, a sign-in page or a bot wall in place of the content');
  const broken = answered.filter(({ sample, deadEnd }) => !deadEnd && (sample.status ?? 0) >= 400);
  const statuses = [...new Set(broken.map(({ sample }) => sample.status))];
  // Sound sites keep dead links for years. Only one that answers shows that the addresses were read rightly.
  const areDeadLinks = statuses.every((status) => status === 404 || status === 410) && broken.length < answered.length;
  fault('broken-samples', broken, `status ${statuses.join(' or ')}`, areDeadLinks ? false : undefined);

  if (addressesAre === 'documents') {
    const html = answered.filter(({ sample, likeness }) => sample.kind === 'html' && likeness !== undefined);
    const misnamed = html.filter(({ sample }) => isNamedAsDocument(new URL(sample.url).pathname));
    const unnamed = html.filter(({ sample }) => !WEB_PAGE_PATH.test(sample.url));
    fault(
      'html-not-documents',
      unnamed.length * 2 > answered.length ? unnamed : misnamed,
      'HTML where a document was promised',
    );
  }
  return faults;
}

/** Judges whether a spread of addresses hold what they promise. */
export function checkSamples(readings: SampleResult[], missing: SampleResult, addressesAre: AddressUnit) {
  const warnings = faultsIn(readings, missing, addressesAre);
  const verdict = (state: SampleCheck['state'], message: string) => ({
    check: { state, message, samples: readings.map(({ sample }) => sample) },
    warnings,
  });

  const serious = warnings.find((warning) => warning.serious);
  if (serious) return verdict('suspect', serious.message);
  const good = readings.filter(({ likeness }) => likeness !== undefined);
  if (!good.length) {
    const why = readings.find(({ sample }) => sample.problem)?.sample.problem;
    return verdict(
      'not-checked',
      why ?? (readings.length ? 'The samples lead to another host.' : 'There was no address to sample.'),
    );
  }
  const alike = largestGroup(good, textOf);
  if (alike.length > 1 && alike.some(({ conclusive }) => !conclusive)) {
    const message = 'The samples start alike, and too little of each was read to tell whether they differ.';
    warnings.push({ code: 'alike-samples', message });
    return verdict('not-checked', message);
  }
  if (alike.length > 1 && alike.length * 2 > good.length) {
    return verdict('not-checked', 'The samples read alike, and differ only in where their links lead. Open one.');
  }
  if (good.filter(({ unsettled }) => unsettled).length * 2 > good.length) {
    return verdict('not-checked', 'The samples differ by no more than a counter or a banner might. Open two.');
  }
  if (good.length === 1) return verdict('not-checked', 'One sample answered, and it takes two to compare.');
  const distinct = new Set(good.map(textOf)).size;
  return verdict('passed', `${distinct} of ${readings.length} sampled addresses hold content of their own.`);
}
