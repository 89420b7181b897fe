import type { AddressUnit } from '../../shared/model/address.ts';
import { type Listed, listedIn } from '../../shared/model/columns.ts';
import type { LedgerEntry } from '../../shared/model/ledger.ts';
import { type Counts, countCells, countRows, yearSpans } from '../../shared/model/record-counts.ts';
import type { Probe, Report, Sample } from '../../shared/model/report.ts';
import { type Facet, groupsOf } from '../../shared/model/shape.ts';
import { formatBytes, formatDuration, formatNumber, inWords, plural, shortenOn } from '../../shared/wording/format.ts';
import { describeYears, OFFSITE_MEANING } from '../../shared/wording/records.ts';
import { describeMeasure } from '../../shared/wording/runs.ts';
import { bar, type Content, h, link, table } from './markup.ts';

const ADDRESSES_OPEN = 15;
const GROUPS_SHOWN = 10;

/** A link that leaves out the origin which the whole report is about. */
export const localLink = (url: string, { seed }: Report): Content =>
  link(url, shortenOn(URL.parse(seed.final)?.origin, url));

export const badge = (state: string): Content => h`<span class="badge ${state}">${inWords(state)}</span>`;

function sampleRow({ url, status, kind, title, problem, redirectsTo, encloses }: Sample, report: Report): Content[] {
  const notes = [
    redirectsTo && h`<small>redirects to ${localLink(redirectsTo, report)}</small>`,
    encloses.map((document) => h`<small>encloses ${localLink(document, report)}</small>`),
  ];
  return [
    [localLink(url, report), notes],
    [title && h`<bdi>${title}</bdi>`, problem && h`<small>${problem}</small>`],
    kind,
    status,
  ];
}

export function samplesSection({ check }: Probe, report: Report): Content {
  const rows = check.samples.map((sample) => sampleRow(sample, report));
  return h`<h2>Samples</h2>
<p>${badge(check.state)} ${check.message}</p>
${table(['Address', 'Title', 'Kind#', 'Status#'], rows)}`;
}

/** Counts as bars. One group says nothing, and is left out. */
function histogram(heading: string, counts: Counts, total: number): Content {
  const rows = counts.map(([name, count]) => [
    h`<bdi>${name}</bdi>`,
    count ? formatNumber(count) : h`<strong>none</strong>`,
    bar(['count', 0, count / total]),
  ]);
  return counts.length > 1 && table([heading, 'Listed#', 'Share'], rows);
}

function largest(counts: Counts): Counts {
  const rest = counts.slice(GROUPS_SHOWN).reduce((sum, [, count]) => sum + count, 0);
  return rest ? [...counts.slice(0, GROUPS_SHOWN), ['others', rest]] : counts;
}

function histograms(records: Listed[]): Content {
  const shape = (facet: Facet): Counts => largest(countCells(facet, [groupsOf(records, facet)]));
  return Object.entries<Counts>({
    Year: yearSpans(countRows(records, 'year')).map((span) => [describeYears(span), span.count]),
    Body: largest(countRows(records, 'body')),
    Kind: largest(countRows(records, 'kind')),
    Folder: shape('folder'),
    Extension: shape('extension'),
  }).map(([heading, counts]) => histogram(heading, counts, records.length));
}

function recordRow(
  { url, title, date, modified, size, body, kind, foundOn, offsite }: Listed,
  report: Report,
): Content[] {
  return [
    [
      offsite && [badge('offsite'), ' '],
      localLink(url, report),
      foundOn && h`<small>found on ${localLink(foundOn, report)}</small>`,
    ],
    [title && h`<bdi>${title}</bdi>`, body && h`<small><bdi>${body}</bdi></small>`],
    kind,
    [date, modified && modified !== date && h`<small>modified ${modified}</small>`],
    size !== undefined && formatBytes(size),
  ];
}

function recordTable(records: Listed[], report: Report): Content {
  const listing = (some: Listed[]): Content =>
    table(
      ['Address', 'Title and body', 'Kind#', 'Date#', 'Size#'],
      some.map((record) => recordRow(record, report)),
    );
  const rest = records.slice(ADDRESSES_OPEN);
  return h`${listing(records.slice(0, ADDRESSES_OPEN))}
${rest.length > 0 && h`<details><summary>${plural(rest.length, 'more address', 'more addresses')}</summary>${listing(rest)}</details>`}`;
}

export function addressesSection(probe: Probe, unit: AddressUnit, report: Report): Content {
  const { addresses, count, stoppedBecause, declaredTotal, declaredUnit } = probe;
  const records = listedIn(probe);
  const offsite = records.slice(addresses.length);
  return h`<h2>Addresses</h2>
<p>The probe found <strong>${describeMeasure(probe, unit)}</strong>.
${declaredTotal !== undefined && `The site declares ${formatNumber(declaredTotal)} ${declaredUnit}.`}
${stoppedBecause}
${addresses.length < count && `The first ${formatNumber(addresses.length)} are listed.`}</p>
<div class="shape">${histograms(records)}</div>
${recordTable(addresses, report)}
${offsite.length > 0 && h`<h2>Offsite files</h2>\n<p>${OFFSITE_MEANING}</p>\n${recordTable(offsite, report)}`}`;
}

function ledgerRow(entry: LedgerEntry, report: Report): Content[] {
  const { id, purpose, method, url, status, bytes, startedAt, endedAt = startedAt, headersAt = endedAt } = entry;
  const trouble = (entry.denied ?? entry.failure)?.message;
  const total = Math.max(report.usage.ms, 1);
  const answer =
    entry.denied && status === undefined
      ? ['denied', '', '', '']
      : [
          status ?? 'failed',
          status !== undefined && formatBytes(bytes),
          formatDuration(endedAt - startedAt),
          bar(['waiting', startedAt / total, headersAt / total], ['reading', headersAt / total, endedAt / total]),
        ];
  const notes = [
    trouble && h`<small>${trouble}</small>`,
    entry.cut && !trouble && h`<small>Only its start was read.</small>`,
  ];
  return [
    id + 1,
    h`<span class="word">${purpose}</span>`,
    [method === 'POST' && 'POST ', localLink(url, report), notes],
    ...answer,
  ];
}

export function ledgerSection(report: Report): Content {
  const rows = report.ledger.map((entry) => ledgerRow(entry, report));
  const headings = ['No.#', 'Purpose', 'Address', 'Status#', 'Size#', 'Time#', 'When'];
  return rows.length > 0 && h`<h2>Ledger</h2>\n${table(headings, rows, 'ledger')}`;
}
