import type { Crumb } from '../../shared/model/crumbs.ts';
import { isUnconfirmed, type Unchecked } from '../../shared/model/doubts.ts';
import type { Failure } from '../../shared/model/ledger.ts';
import { MiB } from '../../shared/model/limits.ts';
import type { Probe, QuotedResponse, Recognition, Report, Warning } from '../../shared/model/report.ts';
import { distinctWarnings } from '../../shared/model/warnings.ts';
import type { Authority } from '../authority/authority.ts';
import type { Page } from '../page/page.ts';
import { closedByUnreadableRobots } from './closed.ts';
import { conclude } from './conclusion.ts';

const LONGEST_QUOTED = 2 * MiB;

/** An investigation's findings as they come in. */
export class Draft {
  readonly seed: Report['seed'];
  readonly warnings: Warning[] = [];
  recognitions: Recognition[] = [];
  unchecked: Unchecked[] = [];
  probe: Probe | null = null;
  failure: Failure | undefined;
  crawlDelay: number | undefined;
  /** The bot wall that answered. */
  wall: string | undefined;
  /** Where the seed sends its visitors, when that is another host. */
  elsewhere: string | undefined;
  crumbs: () => Crumb[] = () => [];
  /** The responses that evidence may quote. */
  pages: () => Page[] = () => [];
  readonly #authority: Authority;
  readonly #startedAt = new Date().toISOString();

  constructor(requested: string, authority: Authority) {
    this.#authority = authority;
    this.seed = { requested, final: '', status: null, bytes: 0, kind: null, evidence: [] };
  }

  /** Withdraws the doubt about a recognition that its walk has proved. */
  confirm(proved: Recognition): void {
    if (!proved.warnings.some(isUnconfirmed)) return;
    const warnings = proved.warnings.filter((warning) => !isUnconfirmed(warning));
    this.recognitions = this.recognitions.map((each) => (each === proved ? { ...each, warnings } : each));
    this.unchecked = this.unchecked.filter(({ strategy }) => strategy !== proved.strategy);
  }

  /** A snapshot, which later findings leave alone. */
  report(): Report {
    const { usage, limits, ledger, warnings, retryAt, closedBecause } = this.#authority;
    const wasRead = !this.wall && !this.elsewhere && !this.failure;
    const own = closedBecause && wasRead ? closedByUnreadableRobots(this.warnings, closedBecause) : this.warnings;
    const { outcome, summary, next } = conclude(this, own, retryAt);
    return {
      seed: { ...this.seed },
      outcome,
      summary,
      next,
      failure: outcome === 'unreachable' ? this.failure : undefined,
      recognitions: this.recognitions,
      unchecked: this.unchecked.length ? [...this.unchecked] : undefined,
      probe: this.probe && { ...this.probe, addresses: [...this.probe.addresses] },
      crumbs: this.crumbs(),
      warnings: distinctWarnings([...own, ...warnings]),
      retryAt: retryAt?.toISOString(),
      crawlDelay: this.crawlDelay,
      usage,
      limits,
      ledger: ledger.map((entry) => ({ ...entry })),
      startedAt: this.#startedAt,
    };
  }

  responses(): QuotedResponse[] {
    const evidence = [...this.seed.evidence, ...this.recognitions.flatMap((recognition) => recognition.evidence)];
    const quoted = new Set(evidence.map(({ request }) => request));
    return this.pages()
      .filter(({ response }) => quoted.delete(response.request))
      .map(({ response, text }) => ({ request: response.request, text: text.slice(0, LONGEST_QUOTED) }));
  }
}
