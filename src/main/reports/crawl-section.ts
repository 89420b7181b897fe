import { recordsIn } from '../../shared/model/recognitions.ts';
import type { Probe, Report } from '../../shared/model/report.ts';
import {
  describeHoldings,
  describeReading,
  describeTrail,
  type Remainder,
  remaindersOf,
} from '../../shared/wording/crawl.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { type Content, h, table } from './markup.ts';
import { badge, localLink } from './probe-sections.ts';

function remainderPart({ title, count, entries }: Remainder, report: Report): Content {
  const rows = entries.map(({ url, pattern, note }) => [
    url ? localLink(url, report) : h`<code>${pattern}</code>`,
    h`<bdi>${note}</bdi>`,
  ]);
  const rest = count - entries.length;
  return h`<details><summary>${title}</summary>${table(['Address', 'Note'], rows)}
${rest > 0 && h`<p class="faint">And ${formatNumber(rest)} more.</p>`}</details>`;
}

/** The pages that hold a crawl's records, and whatever a walk did not read. */
export function pagesSection(probe: Probe, report: Report, leftOut: string[] = []): Content {
  const { crawl } = probe;
  const remainders = remaindersOf(probe).map((each) => remainderPart(each, report));
  const rows = crawl?.recordPages.map((page) => [
    [
      leftOut.includes(page.url) && [badge('left-out'), ' '],
      h`<bdi>${page.title}</bdi><small>${localLink(page.url, report)}</small>`,
    ],
    h`<bdi>${describeTrail(page)}</bdi>`,
    formatNumber(page.records),
  ]);
  if (!crawl && !remainders.length) return undefined;
  return h`<h2>Pages</h2>
${crawl && h`<p><strong>${describeHoldings(crawl, probe)}.</strong> ${describeReading(crawl, recordsIn(probe))}</p>`}
${table(['Page', 'Reached by', 'Records#'], rows ?? [])}
${remainders}`;
}
