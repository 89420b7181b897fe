import { setImmediate as nextTick } from 'node:timers/promises';
import type { AddressUnit } from '../../shared/model/address.ts';
import type { Doubt, Unchecked } from '../../shared/model/doubts.ts';
import type { Recognition, Warning } from '../../shared/model/report.ts';
import { messageOf } from '../../shared/wording/format.ts';
import { waitUntilIdle } from '../page/lulls.ts';
import type { Page } from '../page/page.ts';
import type { CrawlFindings } from '../walk/crawl/options.ts';
import type { Harvest } from '../walk/step.ts';
import { askStrategy } from './ask-strategy.ts';
import { strategies as registered, SPECIFICITY } from './registry.ts';
import type { SeedBundle } from './seed.ts';
import type { Finding, Seed, Strategy } from './strategy.ts';

export interface Candidate {
  recognition: Recognition;
  fit: Finding<unknown>['fit'];
  /** Lower wins. */
  rank: number;
  /** The page that it answered on, when that is not the seed. */
  start?: SeedBundle;
  /** Its walk is the crawl. */
  crawls?: boolean;
  /** The start of its walk. Only a collectable recognition has one. */
  enumerate?: () => Harvest;
}

export interface Recognised {
  /** Best first. */
  candidates: Candidate[];
  unchecked: Unchecked[];
  /** Strategies that failed, each alone. */
  warnings: Warning[];
}

interface RecogniseOptions {
  strategies?: readonly Strategy[];
  /** The strategy that the operator named. It is shown no reason to save its requests for another. */
  wanted?: string;
  /** Given the head of the ranking as soon as it is known: the candidates that no standard can pass. */
  onLeaders?: (leaders: Candidate[]) => void;
}

const FIT = { exact: 0, usual: 1, weak: 2, refusal: 3, 'last-resort': 100 };

export const rankOf = ({ keyed }: Strategy, fit: keyof typeof FIT = 'usual'): number =>
  SPECIFICITY[keyed.kind] * 10 + FIT[fit];

export const byRank = (a: Candidate, b: Candidate): number => a.rank - b.rank;

function toCandidate(strategy: Strategy, finding: Finding<unknown>, seed: Seed): Candidate {
  const { name, version, keyed } = strategy;
  const { addressesAre = strategy.addressesAre, evidence, warnings = [], scope = `${seed.page.url.origin}/` } = finding;
  const common = { strategy: name, version, keyed, addressesAre, scope, evidence, warnings };
  // A refusal comes last among its equals: anything that enumerates says more.
  const ranked = { fit: finding.fit, rank: rankOf(strategy, 'refused' in finding ? 'refusal' : finding.fit) };
  if ('refused' in finding) return { ...ranked, recognition: { ...common, verdict: 'refused' } };
  if ('wrongAddress' in finding) {
    return { ...ranked, recognition: { ...common, verdict: 'wrong-address', target: finding.wrongAddress } };
  }
  return {
    ...ranked,
    recognition: { ...common, verdict: 'collectable' },
    crawls: 'recogniseCrawl' in strategy,
    enumerate: () => strategy.enumerate(finding.state, seed),
  };
}

/** Asks every strategy, and ranks all that answer. */
export async function recognise(bundle: Omit<Seed, 'claimed'>, options: RecogniseOptions = {}): Promise<Recognised> {
  const { strategies = registered, wanted, onLeaders } = options;
  const claimed = Promise.withResolvers<AddressUnit | undefined>();
  const seed = { ...bundle, claimed: claimed.promise };
  const unrivalled = {
    ...bundle,
    isWanted: true,
    claimed: Promise.resolve(undefined),
    robots: bundle.robots && { ...bundle.robots, crawlDelay: 0 },
  };
  const doubts = new Map<string, Unchecked>();
  const failures = new Map<string, string[]>();

  const ask = async (strategy: Strategy): Promise<Candidate[]> => {
    const { name } = strategy;
    const note = (doubt: Doubt): void => {
      const key = `${name} ${doubt.cause}`;
      if (!doubts.has(key)) doubts.set(key, { strategy: name, ...doubt });
    };
    try {
      const finding = await askStrategy(strategy, name === wanted ? unrivalled : seed, note);
      return finding ? [toCandidate(strategy, finding, seed)] : [];
    } catch (error) {
      const message = messageOf(error).slice(0, 200);
      failures.set(message, [...(failures.get(message) ?? []), name]);
      note({ cause: 'failed', message: `It could not read this host: ${message}` });
      return [];
    }
  };
  const askAll = async (group: Strategy[]): Promise<Candidate[]> => (await Promise.all(group.map(ask))).flat();
  const specific = askAll(strategies.filter(({ keyed }) => keyed.kind !== 'standard'));
  // Where the page's own bytes have settled it, the leader's walk sets off before the runners-up read the page.
  const standard = Promise.race([specific, nextTick()])
    .then((settled) => (settled?.length && onLeaders ? waitUntilIdle() : undefined))
    .then(() => askAll(strategies.filter(({ keyed }) => keyed.kind === 'standard')));
  const leaders = (await specific).filter(({ fit }) => fit !== 'last-resort').sort(byRank);
  claimed.resolve(leaders[0]?.recognition.addressesAre);
  onLeaders?.(leaders);
  return {
    candidates: [...(await specific), ...(await standard)].sort(byRank),
    unchecked: [...doubts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, doubt]) => doubt),
    warnings: [...failures].map(([message, names]) => ({
      code: 'strategy-failed',
      message: `${names.sort().join(', ')} could not read this host: ${message}`,
    })),
  };
}

/** What the findings of a probe's crawl are recognised as, if anything. */
export function recogniseCrawl(findings: CrawlFindings, bundle: Omit<Seed, 'claimed'>): Candidate[] {
  const seed = { ...bundle, claimed: Promise.resolve(undefined) };
  return registered.flatMap((strategy) => {
    const finding = strategy.recogniseCrawl?.(findings, seed);
    return finding ? toCandidate(strategy, finding, seed) : [];
  });
}

/** What a page's own bytes show, at no request. A hint that needs confirming stands unconfirmed. */
export async function recogniseOffline(page: Page): Promise<Recognition[]> {
  const { candidates } = await recognise({
    page,
    robots: undefined,
    ask: async () => undefined,
    doubtAbout: () => ({ cause: 'limit', message: 'No request was spent on it.' }),
    forbids: () => true,
    offline: true,
  });
  return candidates.map(({ recognition }) => recognition);
}
