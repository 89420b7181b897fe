import { formatBytes } from '../../shared/format.ts';
import { once } from '../../shared/once.ts';
import type { Arrival, Authority } from '../authority/authority.ts';
import { Denied } from '../authority/messages.ts';
import { Crumbs } from '../registry/crumbs.ts';
import type { Page } from '../registry/page.ts';
import { type Candidate, type Recognised, recognise } from '../registry/recognise.ts';
import { strategies } from '../registry/registry.ts';
import { bundleSeed, Lookups } from '../registry/seed.ts';
import { spareTurn, turnToParse } from '../registry/turns.ts';
import { challengeHeader, detectWall } from '../registry/walls.ts';
import type { Draft } from './draft.ts';
import type { InvestigateOptions } from './investigate.ts';
import { land } from './landing.ts';
import { MissingPage } from './missing-page.ts';
import { KEPT_FOR_RUNNERS_UP, probe } from './probe.ts';
import { readSeedCrumbs } from './seed-crumbs.ts';

/** Sends what every host will be asked anyway, while the seed's body is still on its way. */
async function lookAhead({ reply }: Arrival, authority: Authority, lookups: Lookups, missing: MissingPage) {
  if (reply.status !== 200 || challengeHeader(reply.headers)) return;
  const { sitemaps, crawlDelay } = await authority.robots;
  // Under a Crawl-delay the few turns go to whatever the seed itself suggests.
  if (crawlDelay) return;
  const requests = strategies.flatMap((strategy) => strategy.anticipate?.(authority.origin, sitemaps) ?? []);
  // The longest download gets the connection that robots.txt has left open.
  for (const request of requests.sort((a, b) => (b.prefix ?? 0) - (a.prefix ?? 0))) void lookups.ask(request);
  missing.ask();
}

function noteSeedTrouble(page: Page, authority: Authority, draft: Draft): void {
  const { status, cut, response } = page;
  if (!page.ok) {
    const message = `The seed answers with status ${status}.`;
    if (status === 429 || status >= 500) draft.failure = { cause: 'http-status', message };
    draft.warnings.push({ code: 'seed-status', message });
  }
  if (response.broken && !(response.broken instanceof Denied)) draft.failure = response.broken.failure;
  if (!cut) return;
  const why = response.broken?.message ?? `It is larger than ${formatBytes(authority.limits.maxParseBytes)}.`;
  draft.warnings.push({ code: 'seed-cut', message: `Only the start of the seed was read. ${why}` });
}

function noteRecognitions({ candidates, warnings }: Recognised, lookups: Lookups, draft: Draft): void {
  draft.recognitions = candidates.map(({ recognition }) => recognition);
  draft.warnings.push(...warnings);
  const [problem] = lookups.problems.toSorted();
  if (problem && !candidates.length) {
    draft.warnings.push({ code: 'not-looked', message: `Some usual addresses went unchecked. ${problem}` });
  }
}

async function choose(candidates: Candidate[], options: InvestigateOptions): Promise<Candidate | undefined> {
  const { strategy } = options;
  if (options.probe === false) return undefined;
  const rejected = (await options.rejected) ?? [];
  return candidates.find(({ recognition }) =>
    strategy ? recognition.strategy === strategy : !rejected.includes(recognition.strategy),
  );
}

/** Everything after the seed's first answer. It writes its findings into `draft`. */
export async function examine(arrival: Arrival, authority: Authority, draft: Draft, options: InvestigateOptions) {
  const lookups = new Lookups(authority);
  const missing = new MissingPage(authority, arrival.reply.url);
  const [{ page, pages, evidence, elsewhere }] = await Promise.all([
    land(arrival, authority),
    lookAhead(arrival, authority, lookups, missing),
  ]);
  await turnToParse();
  const here = page.url.href;
  const crumbs = new Crumbs(page.url);
  Object.assign(draft.seed, {
    final: here,
    status: page.status,
    bytes: page.response.bytes.length,
    kind: page.kind,
    evidence,
  });
  draft.pages = () => [...pages, ...lookups.pages];
  draft.crumbs = () => crumbs.list(draft.recognitions.map(({ keyed }) => keyed.name));

  const wall = detectWall(page);
  if (wall) {
    draft.wall = wall.name;
    evidence.push(wall.evidence);
    return;
  }
  if (elsewhere) {
    draft.elsewhere = elsewhere.url.href;
    crumbs.add(elsewhere.url, 'redirect', here);
    return;
  }
  noteSeedTrouble(page, authority, draft);

  const robots = await authority.robots;
  const seed = bundleSeed(page, robots, authority, lookups);
  const leaders = Promise.withResolvers<Candidate[]>();
  const recognising = recognise(seed, strategies, leaders.resolve).then((recognised) => {
    noteRecognitions(recognised, lookups, draft);
    return recognised.candidates;
  });

  // No standard can pass a leader, so its walk need not wait for their answers, unless turns are few.
  const led = await Promise.race([leaders.promise, recognising]);
  const leader = robots.crawlDelay ? undefined : await choose(led, options);
  const early = !!leader?.enumerate && authority.requestsLeft > 2 * KEPT_FOR_RUNNERS_UP;
  if (!early) await recognising;
  if (authority.stopped?.reason === 'cancelled') throw authority.stopped;
  if (!draft.recognitions.length) draft.recognitions = led.map(({ recognition }) => recognition);
  const chosen = leader ?? (await choose(await recognising, options));

  // Reading the seed's links can wait, so the walk sets off first. The seed's crumbs still come before the walk's.
  const readLinks = once(() => readSeedCrumbs(page, robots.sitemaps, crumbs, draft));
  const update = (): void => {
    readLinks();
    options.onUpdate?.(draft.report());
  };
  const onCrumb = (url: URL, from: string): void => {
    readLinks();
    crumbs.add(url, 'enumeration', from);
  };
  const context = { authority, seed, draft, missing, options, onCrumb, update };
  await Promise.all([
    chosen?.enumerate &&
      probe(chosen.recognition, chosen.enumerate, { ...context, recognising: early ? recognising : undefined }),
    recognising.then(spareTurn).then(update),
  ]);
  // Under a Crawl-delay this answer is worth the wait only for a host that may become a Source.
  if (chosen?.enumerate || !robots.crawlDelay) draft.warnings.push(...(await missing.warnings()));
}
