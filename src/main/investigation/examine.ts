import { once } from '../../shared/model/once.ts';
import { seedKey } from '../../shared/model/seed-address.ts';
import { formatBytes } from '../../shared/wording/format.ts';
import type { Arrival, Authority } from '../authority/authority.ts';
import { Denied } from '../authority/messages.ts';
import { isHostsTrouble } from '../authority/statuses.ts';
import { challengeHeader, detectWall } from '../page/bot-walls.ts';
import { waitToParse, waitUntilIdle } from '../page/lulls.ts';
import { Page } from '../page/page.ts';
import { outageIn, seemingOutageIn } from '../page/stand-ins.ts';
import { isFrontAddress } from '../page/topic.ts';
import { Crumbs } from '../registry/crumbs.ts';
import { doubtFrom, Lookups } from '../registry/lookups.ts';
import { strategies } from '../registry/registry.ts';
import { bundleSeed } from '../registry/seed.ts';
import { Budget } from './budget.ts';
import { chooseWalk } from './choice.ts';
import type { Draft } from './draft.ts';
import { type Landing, land, reanchor } from './landing.ts';
import { MissingPage } from './missing-page.ts';
import type { InvestigateOptions } from './options.ts';
import { probe } from './probe.ts';
import { judgeSeed, readSeedLinks } from './seed-crumbs.ts';
import { runStage } from './stage.ts';

interface Look {
  authority: Authority;
  landing: Landing;
  draft: Draft;
  options: InvestigateOptions;
  stage: typeof probe;
}

function startCrumbs(page: Page, draft: Draft): Crumbs {
  const crumbs = new Crumbs(page.url);
  draft.crumbs = () => crumbs.list(draft.recognitions.map(({ keyed }) => keyed.name));
  return crumbs;
}

/** Sends what every host will be asked anyway, while the seed's body is still on its way. */
async function lookAhead({ reply }: Arrival, authority: Authority, lookups: Lookups, missing: MissingPage) {
  if (reply.status !== 200 || challengeHeader(reply.headers)) return;
  const { sitemaps, crawlDelay, hop } = await authority.robots;
  // Under a Crawl-delay the few turns go to whatever the seed itself suggests. After a hop, the origin may move.
  if (crawlDelay || hop) return;
  const requests = strategies.flatMap((strategy) => strategy.anticipate?.(authority.origin, sitemaps) ?? []);
  // The longest download gets the connection that robots.txt has left open.
  for (const request of requests.sort((a, b) => (b.prefix ?? 0) - (a.prefix ?? 0))) void lookups.ask(request);
  missing.ask();
}

function noteSeedTrouble(page: Page, authority: Authority, draft: Draft): void {
  const { status, cut, response } = page;
  if (!page.ok) {
    const message = `The seed answers with status ${status}.`;
    if (isHostsTrouble(status)) draft.failure = { cause: 'http-status', message };
    draft.warnings.push({ code: 'seed-status', message });
  }
  const outage = seemingOutageIn(page);
  if (outage) {
    if (outageIn(page)) draft.failure = { cause: 'http-status', message: outage };
    draft.unchecked.push({ cause: 'failed', message: outage });
    draft.warnings.push({ code: 'seed-status', message: outage });
  }
  if (response.broken && !(response.broken instanceof Denied)) draft.failure = response.broken.failure;
  if (!cut) return;
  const why = response.broken?.message ?? `It is larger than ${formatBytes(authority.limits.maxParseBytes)}.`;
  const message = `Only the start of the seed was read. ${why}`;
  draft.warnings.push({ code: 'seed-cut', message });
  draft.unchecked.push({ cause: response.broken ? doubtFrom(response.broken).cause : 'limit', message });
}

/** Everything after the seed's first answer. It writes its findings into `draft`. */
export async function examine(
  arrival: Arrival,
  authority: Authority,
  draft: Draft,
  options: InvestigateOptions,
  stage = probe,
) {
  const lookups = new Lookups(authority);
  const missing = new MissingPage(authority, arrival.reply.url);
  options.onSeed?.('answered');
  const landed = land(arrival, authority).finally(() => options.onSeed?.('read'));
  const [landing] = await Promise.all([landed, lookAhead(arrival, authority, lookups, missing)]);
  await waitToParse();
  const { page, pages, evidence, elsewhere } = landing;
  const here = page.url.href;
  Object.assign(draft.seed, {
    final: here,
    status: page.status,
    bytes: page.response.bytes.length,
    kind: page.kind,
    evidence,
  });
  draft.pages = () => [...pages, ...lookups.pages];

  const wall = detectWall(page);
  if (wall) {
    draft.wall = wall.name;
    evidence.push(wall.evidence);
    return;
  }
  if (elsewhere) {
    draft.elsewhere = elsewhere.href;
    startCrumbs(page, draft).add(elsewhere, 'redirect', here);
    return;
  }
  noteSeedTrouble(page, authority, draft);

  const look = { authority, landing, draft, options, stage };
  const { hop } = await authority.robots;
  const moved = hop && (await reanchor(landing, [new Page(hop)], authority));
  await (moved ? studyAfresh(moved, look) : study(page, look, lookups, missing));
}

function studyAfresh(moved: Page, look: Look): Promise<void> {
  const { authority, landing, draft } = look;
  const lookups = new Lookups(authority);
  draft.seed.final = moved.url.href;
  draft.pages = () => [...landing.pages, ...lookups.pages];
  return study(moved, look, lookups, new MissingPage(authority, moved.url.href));
}

/** A crawl's scope is its Source's name, so it is the address as typed, which outlasts the page's being moved. */
function crawlScopeOf({ url }: Page, { draft, options }: Look): string {
  const typed = new URL(options.pinned?.scope ?? seedKey(draft.seed.requested));
  const scope = url.origin + typed.pathname + typed.search;
  if (options.pinned) return scope;
  if (isFrontAddress(typed) || isFrontAddress(url)) return `${url.origin}/`;
  return `${scope}/` === url.href ? url.href : scope;
}

/** Recognises a seed that has content, and walks what it finds. */
async function study(page: Page, look: Look, lookups: Lookups, missing: MissingPage): Promise<void> {
  const { authority, landing, draft, options, stage } = look;
  const crumbs = startCrumbs(page, draft);
  const robots = await authority.robots;
  const crawlDelay = options.grants?.ignoreRobots ? 0 : robots.crawlDelay;
  draft.crawlDelay = crawlDelay || undefined;
  const budget = new Budget(authority, missing, crawlDelay);
  const seed = bundleSeed(page, robots, authority, lookups, crawlScopeOf(page, look));
  // Reading the seed's links can wait, so the first requests leave before it.
  const readLinks = once(() => readSeedLinks(page, robots.sitemaps, crumbs, draft));
  const choosing = {
    readLinks,
    authority,
    budget,
    crumbs,
    seedAt: (start: Page) => bundleSeed(start, robots, authority, lookups),
    isRun: stage !== probe,
    draft,
    options,
    reanchor: () => reanchor(landing, lookups.pages, authority),
  };
  const { chosen, recognising, moved, candidates = [], exploration } = await chooseWalk(seed, choosing);
  if (moved) return studyAfresh(moved, look);

  const judge = once(() => judgeSeed(page, crumbs, draft));
  const update = (): void => {
    readLinks();
    judge();
    options.onUpdate?.(draft.report());
  };
  const onCrumb = (url: URL, from: string): void => {
    readLinks();
    crumbs.add(url, 'enumeration', from);
  };
  const context = {
    authority,
    budget,
    seed,
    draft,
    missing,
    crumbs,
    onCrumb,
    recognising,
    candidates,
    exploration,
    update: options.onUpdate && update,
  };
  const walked = options.probe === false ? undefined : chosen;
  await Promise.all([
    walked && runStage(stage, walked, context),
    Promise.resolve(recognising).then(waitUntilIdle).then(update),
  ]);
  // Under a Crawl-delay this answer is worth the wait only for a host that may become a Source.
  if (draft.probe || !budget.isDelayed) draft.warnings.push(...(await missing.warnings()));
}
