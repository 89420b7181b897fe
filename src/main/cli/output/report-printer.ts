import type { Outcome, Report } from '../../../shared/model/report.ts';
import { seedKey } from '../../../shared/model/seed-address.ts';
import { shownIn, warningsFor } from '../../../shared/model/warnings.ts';
import { formatNumber, inWords, plural } from '../../../shared/wording/format.ts';
import type { JobContext } from '../../jobs/context.ts';
import { remember } from '../../sources/known-crumbs.ts';
import { asDecided } from '../../sources/results.ts';
import type { Store } from '../../store/store.ts';
import type { NetworkOptions } from '../options.ts';
import { print, printJson, table } from '../terminal.ts';
import { adviser } from './next-step.ts';
import { REPORT_HEADINGS, reportRow } from './report-table.ts';
import { transcript } from './report-transcript.ts';

/** Prints reports as transcripts, as JSON or as one table, and keeps only their rows and tally. */
export class ReportPrinter {
  count = 0;
  readonly outcomes = new Map<Outcome, number>();
  #doubtful = 0;
  /** By the host as it was typed. Nothing where each report is printed as it comes. */
  readonly #rows: Map<string, string[]> | undefined;
  readonly #store: Store;
  readonly #json: boolean;
  readonly #advise: ReturnType<typeof adviser>;

  constructor(context: JobContext, options: NetworkOptions, asTable = false) {
    this.#rows = asTable ? new Map() : undefined;
    this.#store = context.store;
    this.#json = options.json ?? false;
    this.#advise = adviser(context, options);
  }

  async print(seedId: number, stored: Report): Promise<void> {
    const report = asDecided(this.#store, seedId, stored);
    this.count++;
    this.outcomes.set(report.outcome, (this.outcomes.get(report.outcome) ?? 0) + 1);
    if (warningsFor(report, shownIn(report))[0]?.serious) this.#doubtful++;
    if (this.#rows) return void this.#rows.set(seedKey(report.seed.requested), reportRow(report));
    const shown = remember(this.#store, report);
    return this.#json ? printJson(shown) : print(transcript(shown, this.#advise(report)));
  }

  /** The table of those of `hosts` that have answered, in their order. */
  tableOf(hosts: string[]): string[] {
    const rows = hosts.map((typed) => this.#rows?.get(seedKey(typed))).filter((row) => row !== undefined);
    return rows.length ? table([REPORT_HEADINGS, ...rows]) : [];
  }

  /** "10 hosts: 5 recognised, 1 refused, …". */
  tally(): string {
    const outcomes = [...this.outcomes]
      .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
      .map(([outcome, count]) => `${formatNumber(count)} ${inWords(outcome)}`);
    const doubtful = this.#doubtful ? ` ${formatNumber(this.#doubtful)} with a serious warning.` : '';
    return `${plural(this.count, 'host')}: ${outcomes.join(', ')}.${doubtful}`;
  }
}
