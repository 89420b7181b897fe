import type { Doubt } from '../../shared/model/doubts.ts';
import type { Finding, Seed, Strategy } from './strategy.ts';

/** A strategy hangs when this long passes without its answer, while none of its requests is under way. */
const IDLE_MS = 2000;

/**
 * The seed as one strategy sees it. V8 puts a literal's getter, and a closure that is assigned straight to a property,
 * among long-lived objects, which would keep each page's tree until a full collection.
 */
class Claimable {
  readonly #claimed: () => Seed['claimed'];

  constructor(claimed: () => Seed['claimed']) {
    this.#claimed = claimed;
  }

  get claimed(): Seed['claimed'] {
    return this.#claimed();
  }
}

/** One strategy's answer. It throws if the strategy does, or hangs. `onDoubt` hears of each request that told it nothing. */
export async function askStrategy(
  strategy: Strategy,
  seed: Seed,
  onDoubt: (doubt: Doubt) => void,
): Promise<Finding<unknown> | undefined> {
  const hung = Promise.withResolvers<never>();
  let timer: NodeJS.Timeout | undefined;
  let busy = 0;
  let done = false;
  const watch = (): void => {
    clearTimeout(timer);
    if (!busy && !done) timer = setTimeout(() => hung.reject(new Error('it gave no answer')), IDLE_MS);
  };
  const excuse = <T>(work: Promise<T>): Promise<T> => {
    busy++;
    watch();
    return work.finally(() => {
      busy--;
      watch();
    });
  };
  const { page, robots, doubtAbout, forbids, offline, crawlScope, isWanted } = seed;
  const ask: Seed['ask'] = async (request) => {
    const answer = await excuse(seed.ask(request));
    const doubt = doubtAbout(request);
    if (doubt) onDoubt(doubt);
    return answer;
  };
  const answer = strategy.recognise(
    Object.assign(new Claimable(() => excuse(seed.claimed)), {
      page,
      robots,
      ask,
      doubtAbout,
      forbids,
      offline,
      crawlScope,
      isWanted,
    }),
  );
  if (!(answer instanceof Promise)) return answer;
  watch();
  try {
    return await Promise.race([answer, hung.promise]);
  } finally {
    done = true;
    clearTimeout(timer);
  }
}
