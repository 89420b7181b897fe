import type { Verdict } from '../../../shared/model/coverage.ts';
import { byPromise, type Crumb } from '../../../shared/model/crumbs.ts';
import { hostOf, placeOf, withoutWww } from '../../../shared/model/host.ts';
import type { SeedRow } from '../../../shared/model/triage.ts';
import { strategies } from '../../registry/registry.ts';
import type { SourceState } from '../../store/source-states.ts';
import type { Store } from '../../store/store.ts';
import { resultOf } from '../results.ts';

const siteOf = (address: string): string => withoutWww(hostOf(address));

/** A link into a storage bucket is to one file, which the page that links it has listed. */
const FILE_STORES = strategies.flatMap(({ keyed }) => (keyed.kind === 'server-default' ? keyed.name : []));

const isRightAddress = ({ via }: Crumb): boolean => via === 'redirect' || via === 'recognition';

/** A longer link is a headline or a sentence that only mentions records. So is one that starts in lower case. */
const MOST_LABEL_WORDS = 4;
const isLabel = (words = ''): boolean => words.split(/\s+/).length <= MOST_LABEL_WORDS && !/^\p{Ll}/u.test(words);

const isLead = (crumb: Crumb): boolean => isRightAddress(crumb) || crumb.relevance === 'vendor' || isLabel(crumb.words);

function describeLead(crumb: Crumb): string {
  const { host, hint, words } = crumb;
  if (isRightAddress(crumb)) return `Its site leads to ${host}.`;
  return `It links to ${hint ?? `"${words}"`} at ${host}, which no Source reads.`;
}

/** The crumbs that may lead to a body's records, and that nobody has followed, ignored or dismissed. All are read once. */
export class Leads {
  readonly #store: Store;
  readonly #byPlace: Map<string, { crumb: Crumb; site: string }[]>;
  readonly #placesByHost: Map<string, string[]>;
  readonly #seedsByHost: Map<string, SeedRow[]>;

  constructor(store: Store, seeds: SeedRow[]) {
    this.#store = store;
    this.#byPlace = Map.groupBy(
      store.crumbs.leads().filter(({ crumb }) => isLead(crumb)),
      ({ site }) => placeOf(site),
    );
    this.#placesByHost = Map.groupBy(this.#byPlace.keys(), (place) => hostOf(`https://${place}`));
    this.#seedsByHost = Map.groupBy(seeds, ({ address }) => siteOf(address));
  }

  /** The pages whose crumbs are a seed's own. On a host that several bodies share, that is only where it landed. */
  placesOf(seed: SeedRow): string[] {
    const host = siteOf(seed.address);
    const places = this.#placesByHost.get(host) ?? [];
    if (!places.length || this.#seedsByHost.get(host)?.length === 1) return places;
    if (this.#byPlace.has(placeOf(seed.address))) return [placeOf(seed.address)];
    return [placeOf(resultOf(this.#store, seed)?.seed.final ?? seed.address)];
  }

  /** For a body that has no Source, any lead is worth a look. */
  best(bodyId: number, places: string[], isWanted: (crumb: Crumb) => boolean = () => true): Verdict | undefined {
    const { seeds, crumbs, entries } = this.#store;
    const isOpen = ({ url, host }: Crumb): boolean =>
      seeds.idOf(url) === undefined && !crumbs.isIgnored(host) && !entries.hasDismissed(bodyId, url);
    const lead = places
      .flatMap((place) => this.#byPlace.get(place) ?? [])
      .sort((a, b) => byPromise(a.crumb, b.crumb))
      .find(({ crumb }) => isWanted(crumb) && isOpen(crumb));
    if (!lead) return undefined;
    const { url, pages } = lead.crumb;
    return {
      status: 'crumb',
      cause: describeLead(lead.crumb),
      next: `Follow ${url}${isRightAddress(lead.crumb) ? '' : ' (or dismiss it, if it holds no records of this body).'}`,
      crumb: { url, ledBy: pages[0] ?? lead.site },
    };
  }

  /** Beside a body's Sources, a lead counts only where a reader could follow it to records that they lack. */
  unreadBeside(bodyId: number, sources: SourceState[], places: string[]): Verdict | undefined {
    const isRead = ({ host, hint, pages: [page = ''] }: Crumb): boolean =>
      sources.some(
        ({ site, keyed }) =>
          siteOf(site) === withoutWww(host) && (keyed.name === hint || siteOf(site) !== siteOf(page)),
      );
    return this.best(
      bodyId,
      places,
      (crumb) => crumb.via !== 'script' && !FILE_STORES.includes(crumb.hint ?? '') && !isRead(crumb),
    );
  }
}
