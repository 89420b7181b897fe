import type { Crumb } from '../../shared/model/crumbs.ts';
import type { Warning } from '../../shared/model/report.ts';
import {
  type Endpoint,
  type Form,
  type Parameter,
  SKIP_REASONS,
  type Skip,
  type SkipReason,
  type Survey,
  type SurveySeed,
} from '../../shared/model/survey.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { describeSkip } from '../../shared/wording/survey.ts';
import { Crumbs } from '../registry/crumbs.ts';
import { SPECIFICITY } from '../registry/registry.ts';
import { compareText } from './addresses.ts';

/** What one batch found. It is built apart from the state, and committed whole or not at all. */
export interface Delta {
  endpoints?: Endpoint[];
  forms?: Omit<Form, 'pages'>[];
  parameters?: Parameter[];
  skipped?: Skip[];
  seeds?: SurveySeed[];
  crumbs?: { url: string; via: Crumb['via']; page: string }[];
}

const MAX_FORMS = 1000;
const MAX_PARAMETERS = 1000;
const MAX_SEEDS = 500;
const MIN_SKIPS = 1000;

/** Keeps the first of each key, up to a bound, and hands out sorted copies. */
class Bounded<T> {
  /** How often the bound turned something away. */
  refused = 0;
  readonly #items = new Map<string, T>();
  readonly #bound: number;

  constructor(bound: number) {
    this.#bound = bound;
  }

  get(key: string): T | undefined {
    return this.#items.get(key);
  }

  add(key: string, item: T): void {
    if (this.#items.has(key)) return;
    if (this.#items.size < this.#bound) this.#items.set(key, item);
    else this.refused++;
  }

  sorted(): T[] {
    return [...this.#items].sort(([a], [b]) => compareText(a, b)).map(([, item]) => ({ ...item }));
  }
}

/** A listed folder's subfolders are listings too, and say nothing new. */
function outermost(seeds: SurveySeed[]): SurveySeed[] {
  const covers = (outer: SurveySeed, inner: SurveySeed): boolean =>
    outer !== inner &&
    outer.keyed.kind === 'server-default' &&
    outer.strategy === inner.strategy &&
    inner.scope.startsWith(outer.scope);
  return seeds
    .filter((seed) => !seeds.some((other) => covers(other, seed)))
    .sort((a, b) => SPECIFICITY[a.keyed.kind] - SPECIFICITY[b.keyed.kind]);
}

type Snapshot = Pick<
  Survey,
  'endpoints' | 'forms' | 'parameters' | 'skipped' | 'seeds' | 'crumbs' | 'warnings' | 'truncated' | 'stoppedBy'
> &
  Pick<Survey, 'stoppedBecause' | 'robotsUnreadable'>;

/** What a survey has published. Batches are committed in the order planned, never in the order answered. */
export class State {
  readonly #endpoints: Bounded<Endpoint>;
  readonly #skipped: Bounded<Skip>;
  readonly #forms = new Bounded<Form>(MAX_FORMS);
  readonly #parameters = new Bounded<Parameter>(MAX_PARAMETERS);
  readonly #seeds = new Bounded<SurveySeed>(MAX_SEEDS);
  readonly #reasons = new Set<SkipReason>();
  #crumbs: Crumbs | undefined;
  /** What ended the survey early. It outranks every other reason for which something was skipped. */
  haltedBy: SkipReason | undefined;
  robotsUnreadable: string | undefined;

  constructor(maxAddresses: number) {
    this.#endpoints = new Bounded(maxAddresses);
    this.#skipped = new Bounded(Math.max(2 * maxAddresses, MIN_SKIPS));
  }

  endpoint(url: string): Readonly<Endpoint> | undefined {
    return this.#endpoints.get(url);
  }

  /** Synchronous, so that no snapshot can see half of it. */
  commit({ endpoints = [], forms = [], parameters = [], skipped = [], seeds = [], crumbs = [] }: Delta): void {
    for (const endpoint of endpoints) this.#endpoints.add(endpoint.url, endpoint);
    for (const parameter of parameters) this.#parameters.add(`${parameter.url} ${parameter.name}`, parameter);
    for (const seed of seeds) this.#seeds.add(`${seed.scope} ${seed.strategy}`, seed);
    for (const form of forms) {
      const key = `${form.action} ${form.method} ${JSON.stringify(form.controls)}`;
      const known = this.#forms.get(key);
      if (!known) this.#forms.add(key, { ...form, pages: 1 });
      else known.pages++;
    }
    for (const skip of skipped) {
      this.#reasons.add(skip.reason);
      this.#skipped.add(`${skip.url} ${skip.reason}`, skip);
    }
    for (const { url, via, page } of crumbs) {
      this.#crumbs ??= new Crumbs(new URL(page));
      this.#crumbs.add(new URL(url), via, page);
    }
  }

  snapshot(): Snapshot {
    const seeds = outermost(this.#seeds.sorted());
    const bounds = { endpoints: this.#endpoints, forms: this.#forms, parameters: this.#parameters };
    const full = Object.entries({ ...bounds, skips: this.#skipped }).filter(([, { refused }]) => refused);
    const warnings = full.map(([name, { refused }]): Warning => {
      return { code: 'state-full', message: `The list of ${name} is full; ${formatNumber(refused)} were left out.` };
    });
    const applies = (reason: SkipReason): boolean =>
      this.#reasons.has(reason) || (reason === 'max-addresses' && full.length > 0);
    const gravest = this.haltedBy ?? (Object.keys(SKIP_REASONS) as SkipReason[]).find(applies);
    const [, stoppedBy] = gravest ? SKIP_REASONS[gravest] : [];
    return {
      endpoints: this.#endpoints.sorted(),
      forms: this.#forms.sorted(),
      parameters: this.#parameters.sorted(),
      skipped: this.#skipped.sorted(),
      seeds,
      crumbs: this.#crumbs?.list(seeds.map(({ keyed }) => keyed.name)) ?? [],
      warnings,
      truncated: !!stoppedBy,
      stoppedBy,
      stoppedBecause: gravest && stoppedBy && `Something was skipped because ${describeSkip(gravest, this)}.`,
      robotsUnreadable: this.robotsUnreadable,
    };
  }
}
