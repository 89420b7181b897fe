import { keyOf } from '../../shared/model/recognitions.ts';
import { recognitionNamed } from '../../shared/model/verdicts.ts';
import type { Page } from '../page/page.ts';
import { type Candidate, type Recognised, recognise } from '../registry/recognise.ts';
import type { SeedBundle } from '../registry/seed.ts';
import { warnOfDoubts } from './doubts.ts';
import type { Draft } from './draft.ts';
import { Exploration, type Surroundings } from './exploration.ts';
import type { InvestigateOptions } from './options.ts';
import { isCrawl, isWorthCrawling } from './reach.ts';

interface Context extends Pick<Surroundings, 'authority' | 'budget' | 'crumbs' | 'seedAt' | 'readLinks'> {
  /** A full run is to follow, and not a probe. */
  isRun: boolean;
  draft: Draft;
  options: InvestigateOptions;
  /** Gives the seed on its new origin, if a look-up was redirected to one. */
  reanchor(): Promise<Page | undefined>;
}

interface Choice {
  chosen: Candidate | undefined;
  /** All that answered, once that is known. */
  candidates?: Candidate[];
  /** The probe's crawl, if there was one. */
  exploration?: Exploration;
  /** Given when the choice was made before the runners-up had answered. It resolves once they are in the draft. */
  recognising?: Promise<unknown>;
  /** The origin has moved, so nothing was noted, and this page is to be recognised in the seed's place. */
  moved?: Page;
}

function choose(candidates: Candidate[], { strategy, rejected = [] }: InvestigateOptions) {
  const recognitions = candidates.map(({ recognition }) => recognition);
  const chosen = strategy
    ? recognitionNamed(recognitions, strategy)
    : recognitions.find((each) => !rejected.includes(keyOf(each)));
  return candidates.find(({ recognition }) => recognition === chosen);
}

function noteRecognitions({ candidates, unchecked, warnings }: Recognised, { draft, options }: Context) {
  draft.recognitions = candidates.map(({ recognition }) => recognition);
  draft.unchecked.push(...unchecked);
  const chosen = choose(candidates, options);
  // An operator who named the strategy has no need to hear what else the host may run.
  draft.warnings.push(
    ...warnings,
    ...(options.strategy && chosen ? [] : warnOfDoubts(unchecked, chosen ?? candidates[0])),
  );
  return candidates;
}

/** A look at a Source keeps to its pin, and a run of a crawl needs no probe first. */
function needsCrawl(seed: SeedBundle, own: Candidate[], { options, isRun }: Context): boolean {
  const chosen = choose(own, options);
  if (chosen && isCrawl(chosen)) return !(isRun && options.strategy);
  return !options.pinned && isWorthCrawling(seed, own);
}

/** Recognises the seed into `draft`, and says which recognition to walk as soon as that is certain. */
export async function chooseWalk(seed: SeedBundle, context: Context): Promise<Choice> {
  const { authority, budget, draft, options } = context;
  const leaders = Promise.withResolvers<Candidate[]>();
  const asked = recognise(seed, { wanted: options.strategy, onLeaders: leaders.resolve });
  const led = await Promise.race([leaders.promise, asked.then(({ candidates }) => candidates)]);
  // A product that answers here stays here, wherever the sitemap is.
  const moved = led.length ? undefined : await asked.then(() => context.reanchor());
  if (moved) return { chosen: undefined, moved };
  let exploration: Exploration | undefined;
  const explore = (own: Recognised): Promise<Recognised> => {
    const { strategy: wanted, pinned } = options;
    const terms = { seed, wanted, leftOut: pinned?.leftOut, isBrief: context.isRun };
    exploration = new Exploration(own, { ...context, ...terms, choose: (some) => choose(some, options) });
    return exploration.run();
  };
  const recognising = asked
    .then((own) => (needsCrawl(seed, own.candidates, context) ? explore(own) : own))
    .then((all) => noteRecognitions(all, context));

  // No standard can pass a leader, so its walk need not wait for their answers. A product behind a link may.
  const leader = choose(led, options);
  const certain = leader?.enumerate && !needsCrawl(seed, led, context);
  const early = certain && options.probe !== false && budget.allowsEarlyWalk;
  const candidates = early ? undefined : await recognising;
  const choice = candidates
    ? { chosen: choose(candidates, options), candidates, exploration }
    : { chosen: leader, recognising };
  if (authority.stopped?.reason === 'cancelled') throw authority.stopped;
  if (!draft.recognitions.length) draft.recognitions = led.map(({ recognition }) => recognition);
  return choice;
}
