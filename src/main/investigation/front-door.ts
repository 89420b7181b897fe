import type { Evidence, Warning } from '../../shared/model/report.ts';
import { onOrigin } from '../authority/scope.ts';
import { isFile } from '../page/documents.ts';
import { type Link, wordsOfLink } from '../page/links.ts';
import { outlineOf } from '../page/outline.ts';
import type { Page } from '../page/page.ts';
import { BODY_NAMES, COLLECTIONS, collectionsIn, namesCommittee } from '../page/words.ts';
import { bodyIn } from '../reader/body-names.ts';
import type { Crumbs } from '../registry/crumbs.ts';
import { byRank, type Candidate, type Recognised, recognise } from '../registry/recognise.ts';
import { strategies } from '../registry/registry.ts';
import type { SeedBundle } from '../registry/seed.ts';
import type { Budget } from './budget.ts';

/** One of the seed's own links whose words promise records. */
interface Way {
  url: URL;
  words: string;
  /** Its places in `COLLECTIONS`, the most telling first. */
  collections: number[];
  link: Link;
}

interface Surroundings {
  seed: SeedBundle;
  /** The seed is the site's front page, or where that leads. */
  atHome: boolean;
  budget: Budget;
  crumbs: Crumbs;
  /** Another page of the host, as a seed. */
  seedAt: (page: Page) => SeedBundle;
}

/** One by one, so that the page's index rules out each that it can without a search. */
const COLLECTION_NAMES = COLLECTIONS.flatMap(({ source }) => source.split('|')).map((name) => new RegExp(name, 'i'));
/** A standard with a conventional address has the same answer on every page. */
const PLACE_STRATEGIES = strategies.filter((strategy) => !strategy.anticipate);

/** A page's links to its own site's other pages whose words `promises` lets through. */
function waysOn(page: Page, promises: (words: string) => boolean): Way[] {
  return outlineOf(page).links.flatMap((link) => {
    const words = link.via === 'link' ? wordsOfLink(link.element) : '';
    const url = promises(words) ? onOrigin(link.url, page.url) : undefined;
    return url && url.href !== page.url.href && !isFile(url)
      ? [{ url, words, collections: collectionsIn(words), link }]
      : [];
  });
}

function distinct(ways: Way[]): Way[] {
  const seen = new Set<string>();
  return ways.filter(({ url }) => !seen.has(url.href) && seen.add(url.href));
}

/** The best link to each collection, then the second best: ten boards' agendas must not crowd out the budget. */
function waysToCollections(page: Page): Way[] {
  if (!COLLECTION_NAMES.some((name) => page.mentions(name))) return [];
  const ways = waysOn(page, (words) => collectionsIn(words).length > 0);
  const first = ({ collections }: Way): number => collections[0] ?? 0;
  ways.sort(
    (a, b) => first(a) - first(b) || b.collections.length - a.collections.length || a.words.length - b.words.length,
  );
  return [...Map.groupBy(distinct(ways), first).values()]
    .flatMap((group) => group.map((way, round) => ({ way, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ way }) => way);
}

/** "City Council", but not "Council tax". Committees come last. */
function waysToBodies(page: Page): Way[] {
  if (!BODY_NAMES.some((name) => page.mentions(name))) return [];
  const ways = distinct(waysOn(page, (words) => bodyIn(words) === words));
  return ways.sort((a, b) => Number(namesCommittee(a.words)) - Number(namesCommittee(b.words)));
}

/** Whether an answer is about the records themselves, and not about the site around them. */
const isTheThing = ({ recognition: { keyed, addressesAre, verdict }, fit }: Candidate): boolean =>
  fit !== 'last-resort' &&
  (keyed.kind === 'product' || addressesAre === 'documents' || fit === 'exact' || verdict !== 'collectable');

const isOutrankedByPlaces = (candidate: Candidate): boolean =>
  candidate.recognition.keyed.kind === 'standard' && !isTheThing(candidate);

const covers = ({ recognition }: Candidate, url: URL): boolean =>
  url.href.toLowerCase().startsWith(recognition.scope.toLowerCase());

function quoteWay(page: Page, { url, words, link }: Way): Evidence {
  // Beyond its plain start, an address may be written with entities.
  const [written = ''] = /^[\w:/.~%?=-]*/.exec(link.element.attribs.href ?? '') ?? [];
  const needle = new RegExp(`href\\s*=\\s*["']?${RegExp.escape(written)}[^>]{0,300}>[^<]{0,80}`, 'i');
  return page.quote(`The seed's link "${words}" leads to ${url.pathname}${url.search}`, needle);
}

/** Follows a few of the seed's own links whose words promise records, and offers those pages to the registry. */
export class FrontDoor {
  readonly #around: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  /** The links worth following, given what answered on the seed. An inner page that is the thing was pasted for itself. */
  waysBeside(own: Candidate[]): Way[] {
    const { seed, atHome, budget } = this.#around;
    const { page } = seed;
    if (page.kind !== 'html' || !page.ok) return [];
    const things = own.filter(isTheThing);
    if (things.length && (!atHome || things[0]?.recognition.verdict === 'wrong-address')) return [];
    const walked = things.filter(({ recognition }) => recognition.keyed.kind !== 'standard');
    const best = waysToCollections(page).filter(({ url }) => !walked.some((each) => covers(each, url)));
    const ways = best.length || own.length ? best : waysToBodies(page);
    return ways.slice(0, budget.doorLinks(own.length > 0));
  }

  /** What the seed's own answers become, with those of the places that its links lead to. */
  async open(own: Recognised): Promise<Recognised> {
    const { seed } = this.#around;
    const all = { candidates: [...own.candidates], unchecked: [...own.unchecked], warnings: [...own.warnings] };
    const visits = this.waysBeside(own.candidates).map((way) => {
      const request = { url: way.url.href, purpose: 'follow a link that promises records' };
      return { way, request, answer: seed.ask(request) };
    });
    const unchecked: Warning[] = [];
    // Read in order, so that the result does not depend on which page arrives first.
    for (const { way, request, answer } of visits) {
      const page = await answer;
      const doubt = seed.doubtAbout(request);
      const why = doubt?.message ?? (page && (await this.#offer(page, way, all)));
      // A page of records there would have outranked the site's own sitemap or feed.
      const serious = (doubt?.cause === 'failed' && own.candidates.every(isOutrankedByPlaces)) || undefined;
      const message = `The link "${way.words}" went unchecked. ${why}`;
      if (why) unchecked.push({ code: 'not-looked', message, serious });
    }
    const hasPlace = all.candidates.length > own.candidates.length;
    all.warnings.push(...unchecked.map((warning) => (hasPlace ? { ...warning, serious: undefined } : warning)));
    // Among equals a place is first, unless a product has answered on the seed itself.
    const yields = ({ recognition: { keyed, place } }: Candidate): number =>
      Number(!place && keyed.kind === 'standard');
    all.candidates.sort((a, b) => byRank(a, b) || yields(a) - yields(b));
    return all;
  }

  /** Adds what answers on a page to `all`, or says why it was not asked. */
  async #offer(page: Page, way: Way, all: Recognised): Promise<string | undefined> {
    const { seed, budget, crumbs, seedAt } = this.#around;
    const { location } = page.response;
    const from = seed.page.url.href;
    if (location) crumbs.add(new URL(location), 'link', from, way.words);
    if (!page.ok || page.url.href === from) return undefined;
    if (!budget.allowsAnotherPlace) return 'Too few requests were left.';

    const answered = all.candidates.filter(
      (each) => each.recognition.keyed.kind !== 'standard' && each.fit !== 'last-resort' && covers(each, page.url),
    );
    const unasked = PLACE_STRATEGIES.filter(({ name }) => !answered.some((each) => each.recognition.strategy === name));
    const start = seedAt(page);
    const { candidates, unchecked, warnings } = await recognise(start, {
      strategies: unasked,
      claimed: answered[0]?.recognition.addressesAre,
    });
    all.unchecked.push(...unchecked);
    all.warnings.push(...warnings);
    for (const candidate of candidates) {
      const { strategy, scope, target, evidence } = candidate.recognition;
      if (target) crumbs.add(new URL(target), 'link', page.url.href, way.words);
      const known = all.candidates.some(({ recognition: each }) => each.strategy === strategy && each.scope === scope);
      // A search form behind one link is no reason to refuse the whole host.
      if (known || !candidate.enumerate) continue;
      const place = { place: page.url.href, evidence: [quoteWay(seed.page, way), ...evidence] };
      all.candidates.push({ ...candidate, start, recognition: { ...candidate.recognition, ...place } });
    }
    // An inner page often does no more than link the vendor's portal.
    crumbs.addPage(page, ({ via, element }) => via === 'frame' || collectionsIn(wordsOfLink(element)).length > 0);
    return undefined;
  }
}
