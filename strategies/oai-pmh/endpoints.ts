import { type Evidence, generatorTag, type Page } from '#kit';

const ENDPOINT_PATH = /\/(?:oai|oai2d?|oai-pmh|oai\/request)\/?$/i;
const JOURNAL_PAGES = /\/(?:index|about|issue|article|announcement|search|login|user)(?:\/.*)?$/;

export interface Hint {
  /** Paths to try, likeliest first. */
  paths: string[];
  evidence: Evidence;
}

/** A journal's endpoint is beside its pages. That of the whole installation goes by the name `index`. */
function journalPaths({ pathname }: URL): string[] {
  const journal = pathname
    .replace(/\/$/, '')
    .replace(/\/index\.php$/, '')
    .replace(JOURNAL_PAGES, '');
  return [`${journal}/oai`, `${journal.split('/index.php')[0]}/index.php/index/oai`];
}

/** Where the repository products that speak the protocol keep it, when the page is one of theirs. */
export function hintOf(page: Page): Hint | undefined {
  if (ENDPOINT_PATH.test(page.url.pathname)) {
    return { paths: [page.url.pathname], evidence: page.quoteUrl('The address is a usual one for OAI-PMH', /oai/i) };
  }
  if (page.kind !== 'html') return undefined;
  const dspace = generatorTag(page, 'DSpace');
  if (dspace) {
    const old = /^DSpace [1-6]\b/.test(dspace.content);
    const paths = old ? ['/oai/request', '/dspace-oai/request'] : ['/server/oai/request', '/oai/request'];
    return { paths, evidence: dspace.evidence };
  }
  const eprints = generatorTag(page, 'EPrints');
  if (eprints) return { paths: ['/cgi/oai2'], evidence: eprints.evidence };
  const journal = generatorTag(page, 'Open Journal Systems');
  if (journal) return { paths: journalPaths(page.url), evidence: journal.evidence };
  const commons = page.mentions('bepress') && page.first('meta[name^=bepress_], #bepress, link[href*="/ir-style.css"]');
  return commons
    ? { paths: ['/do/oai/'], evidence: page.quote('The page is from Digital Commons', 'bepress') }
    : undefined;
}
