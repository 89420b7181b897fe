import { KiB, PROBE_LIMITS } from '../../shared/model/limits.ts';
import type { Probe, Recognition } from '../../shared/model/report.ts';
import { waitUntilIdle } from '../page/lulls.ts';
import type { WalkOptions } from '../walk/walk.ts';
import { Glance, type Seen } from './glance.ts';
import { checkSamples, readSample } from './sample-check.ts';
import { takeSecondLook } from './second-look.ts';
import { spread } from './spread.ts';
import type { StageContext } from './stage.ts';

const SAMPLE_PREFIX = 256 * KiB;
const ENOUGH_TO_SAMPLE = 100;

/** Checks that a spread of a walk's addresses are what they seem. */
export class Sampling {
  readonly #found: Probe;
  readonly #context: StageContext;
  #glances: Glance[] | undefined;

  constructor(found: Probe, context: StageContext) {
    this.#found = found;
    this.#context = context;
  }

  get walksShare(): Pick<WalkOptions, 'allowance' | 'rest'> {
    return this.#context.budget.walksShare(this.#context.recognising);
  }

  /** From halfway to `expected`, the samples travel with the walk's last requests and cost no round trip of their own. */
  sendEarly(expected: number): void {
    if (this.#context.budget.isDelayed) return;
    if (this.#found.count >= Math.max(ENOUGH_TO_SAMPLE, expected / 2)) this.#send();
  }

  async check({ addressesAre }: Recognition): Promise<void> {
    const { authority, budget, missing, draft } = this.#context;
    const glances = this.#send();
    const missingPage = await missing.ask().settle();
    const seen: Seen[] = [];
    for (const glance of glances) seen.push(await glance.settle());
    await waitUntilIdle();
    const readings = seen.map((each) => readSample(each, addressesAre));
    const absent = readSample(missingPage, addressesAre);
    let verdict = checkSamples(readings, absent, addressesAre);
    if (verdict.check.state !== 'suspect') {
      const settled = await takeSecondLook(readings, addressesAre, authority, () => budget.secondLooks);
      if (settled !== readings) verdict = checkSamples(settled, absent, addressesAre);
    }
    this.#found.check = { ...verdict.check, message: (!seen.length && this.#whyNone()) || verdict.check.message };
    draft.warnings.push(...verdict.warnings);
  }

  #whyNone(): string | undefined {
    const { addresses, offsite } = this.#found;
    if (addresses[0] && this.#context.seed.forbids(addresses[0].url)) return 'robots.txt forbids reading them.';
    return !addresses.length && offsite?.length ? 'Files on other hosts are never requested.' : undefined;
  }

  #send(): Glance[] {
    if (this.#glances) return this.#glances;
    const { authority, budget, seed } = this.#context;
    budget.noteSamplesSent();
    // The front page is left out: a host that serves it for anything would make it look like a missing page.
    const candidates = spread(this.#found.addresses, PROBE_LIMITS.maxAddresses).filter(
      ({ url }) => url !== `${authority.origin}/` && url !== seed.page.url.href,
    );
    const allowed = spread(candidates, budget.samples * 8).filter(({ url }) => !seed.forbids(url));
    this.#glances = spread(allowed, budget.samples).map(
      ({ url }) => new Glance(authority, { url, purpose: 'sample an address', prefix: SAMPLE_PREFIX, raw: true }),
    );
    return this.#glances;
  }
}
