import type { Address, AddressUnit } from '../../../shared/model/address.ts';
import type { Evidence, Warning } from '../../../shared/model/report.ts';
import type { Page } from '../../page/page.ts';
import { isFrontAddress } from '../../page/topic.ts';
import type { Harvest } from '../../walk/step.ts';
import type { Finding, Seed } from '../strategy.ts';
import { confirm } from './confirm.ts';

/** What a page's own bytes show of a product. `scope` is the folder that the product is mounted in. */
export interface Fingerprint {
  evidence: Evidence;
  scope: string;
  addressesAre?: AddressUnit;
  warnings?: Warning[];
}

/** The mount, and the page that showed it: the seed, unless another had to be asked for. */
export interface Mounted {
  root: string;
  shown: Page;
}

/** The folder that an address lies in. */
export const folderAbove = (url: URL | string): string => new URL('.', url).href;

/** The mount of a product that always has a host to itself. */
export const wholeHost = (url: URL | string): string => new URL('/', url).href;

/** The scope of a list that is one page's own. On a front page it is a sample, and must not stand for the site. */
export const onePage = ({ url }: Page): { scope: string; fit?: 'last-resort' } =>
  isFrontAddress(url)
    ? { scope: url.href, fit: 'last-resort' }
    : { scope: url.search ? url.href : url.href.replace(/\/$/, '') };

/** A query parameter, whatever the case of its name, as ASP.NET reads it. */
export function parameter(url: URL, name: string): string | undefined {
  for (const [key, value] of url.searchParams) if (key.toLowerCase() === name.toLowerCase()) return value;
  return undefined;
}

/**
 * A `recognise` for a product whose pages show what it is. A seed that does not, such as one of its files, costs one
 * request for the entry page, and only when `lead` knows its address. `mountOf` is for an entry that does not
 * lie directly in the mount. `innerMark` knows a page such as one meeting's, which then stands if the entry fails.
 */
export function byOwnPages(
  fingerprint: (page: Page) => Fingerprint | undefined,
  lead: (link: URL) => string | undefined,
  mountOf: (entry: string) => string = folderAbove,
  innerMark?: (page: Page) => Evidence | undefined,
) {
  const finding = (shown: Page, { evidence, scope, ...rest }: Fingerprint): Finding<Mounted> => ({
    evidence: [evidence],
    scope,
    ...rest,
    state: { root: scope, shown },
  });

  async function atEntry(seed: Seed, entry: string): Promise<Finding<Mounted> | undefined> {
    const confirmed = await confirm(seed, entry, (page) => fingerprint(page)?.evidence);
    const mark = !confirmed?.page && seed.page.ok && innerMark?.(seed.page);
    if (mark) return finding(seed.page, { evidence: mark, scope: mountOf(entry) });
    if (!confirmed) return undefined;
    const { page = seed.page, warnings } = confirmed;
    const evidence = page.quoteUrl('The address is one that the product uses', /.+/);
    return finding(page, fingerprint(page) ?? { evidence, scope: mountOf(entry), warnings });
  }

  return (seed: Seed): Finding<Mounted> | undefined | Promise<Finding<Mounted> | undefined> => {
    const { page } = seed;
    const own = fingerprint(page);
    if (own) return finding(page, own);
    const entry = lead(page.url);
    return entry && entry !== page.url.href ? atEntry(seed, entry) : undefined;
  };
}

interface Entry {
  fingerprint: (page: Page) => unknown;
  read: (page: Page) => Harvest;
  /** The records of any other page, which are kept whatever becomes of the entry. */
  heldBy?: (page: Page) => Address[];
}

/** Starts a walk at the product's entry page, and asks for it unless it is the one in hand. */
export function fromEntry({ root, shown }: Mounted, { fingerprint, read, heldBy }: Entry): Harvest {
  if (fingerprint(shown)) return read(shown);
  const readIfTrue = (page: Page): Harvest => {
    if (!fingerprint(page)) throw new Error("The answer is not the product's list.");
    return read(page);
  };
  return { files: heldBy?.(shown), children: [{ request: { url: root, purpose: 'open the list' }, read: readIfTrue }] };
}
