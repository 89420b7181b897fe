import { type Evidence, type Page, textOf, topicsOf } from '#kit';
import { decodeIfValid } from '../../src/shared/model/percent.ts';
import { countNamed } from './entries.ts';

const MARK = /Index of \/|Directory listing|Files within|<pre>\s<a href|To Parent Directory|id="summary"/i;
/** A path at the start of a title or headline, after its first words, or as a bare slash at its end. */
const SHOWS_PATH = /^\s*\/|(?: -|[:\w]) \[?\/\S| \/$/;

const mayBeListing = (page: Page): boolean =>
  page.mentions(MARK) || topicsOf(page).some((topic) => SHOWS_PATH.test(topic));

/** A title that names a folder. Apache leaves the final slash off, and Tomcat may bracket the path. */
const TITLES: [RegExp, string][] = [
  [/^Index of (\/.*)$/, 'Index of'],
  [/^Directory listing for \[?(\/.*?)\]?$/i, 'Directory listing for'],
  [/^\S+ - (\/.*)$/, ' - /'],
];

const lastSegment = (path: string): string => path.split('/').findLast(Boolean) ?? '';

// Behind a proxy the server's path has another start, and a name outside ASCII may come in another encoding.
const folded = (path: string): string =>
  decodeIfValid(lastSegment(path))
    .replace(/[^a-z\d]/gi, '')
    .toLowerCase();

/** The evidence of a server that is known by its markup. Each of them marks its folders, and lists them whole. */
export function serverEvidence(page: Page): Evidence | undefined {
  const { title } = page;
  for (const [pattern, mark] of TITLES) {
    const path = pattern.exec(title)?.[1]?.split('?')[0];
    if (path === undefined) continue;
    const isIis = mark === ' - /';
    const sameFolder = folded(path) === folded(page.url.pathname);
    const heading = page.select('h1, h2').some((element) => textOf(element).startsWith(title));
    const body = page.first(isIis ? 'hr + pre' : 'pre, table, ul');
    if (!body || !(isIis ? heading : heading || sameFolder)) return undefined;
    const what = isIis ? 'IIS: title and heading name the host and folder' : `The title is "${mark}" a folder`;
    return page.quote(`${what}, above its entries`, /<title>[^<]*/i);
  }
  const isCaddy = page.first('#summary .meta-item') && page.first('.listing');
  return isCaddy && page.quote("Caddy: a listing under the folder's counts", 'id="summary"');
}

const LISTING_WORDS =
  /index of|directory|listing|contents of|files (?:in|within)|folder|verzeichnis|directorio|répertoire/i;
const PATH = /[^\s:[]*\/(?! \S)[^\]]*/;
const LONGEST_CLAIM = 500;
/** Without a path that is the page's own, this many links must show their own names. */
const ENOUGH_NAMED = 3;

/** Any other generator: a title or heading that claims the folder, above links that show the names in it. */
function generatorEvidence(page: Page): Evidence | undefined {
  const claims = [
    page.title,
    ...page
      .select('h1, h2')
      .slice(0, 3)
      .map((heading) => textOf(heading)),
  ];
  const namesFolder = claims.some((claim) => {
    const path = PATH.exec(claim.slice(0, LONGEST_CLAIM))?.[0]?.split(/ [-|–] /)[0];
    return path && folded(path) === folded(page.url.pathname) && (claim === path || LISTING_WORDS.test(claim));
  });
  // Go's file server writes the links and nothing else.
  const isBare = !page.title && !!page.first('body > pre:only-child');
  if (!namesFolder && !isBare && !claims.some((claim) => /^directory listing\b|^index of \S*\//i.test(claim)))
    return undefined;
  const named = countNamed(page);
  if (named < (namesFolder || isBare ? 1 : ENOUGH_NAMED)) return undefined;
  return page.quote(
    `A folder's index, in which ${named} of the links show the names in it`,
    page.mentions(MARK) ? MARK : /<(?:title|h1)>[^<]*/i,
  );
}

/** The evidence that a page is a generated index of the folder that it was served for. */
export function listingEvidence(page: Page): Evidence | undefined {
  if (!page.ok || page.kind !== 'html' || !mayBeListing(page)) return undefined;
  return serverEvidence(page) ?? generatorEvidence(page);
}
