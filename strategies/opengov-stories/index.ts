import { type Address, defineStrategy, onOrigin, textOf } from '#kit';

const BOOK = /^(\/[^/]+\/)[\da-f-]{36}\/published\/[^/]+/i;

export default defineStrategy<{ addresses: Address[]; unlisted: boolean }>({
  name: 'opengov-stories',
  version: 1,
  keyed: { kind: 'product', name: 'OpenGov Stories' },
  addressesAre: 'pages',
  description: 'An online budget book: the public page of each chapter, from its table of contents.',
  sightings: [
    { host: 'stories.opengov.com/tampa', status: 'reported' },
    { host: 'stories.opengov.com/pascocountyfl', status: 'reported' },
  ],
  vendorHosts: ['opengov.com'],

  lead(link) {
    const book = link.hostname === 'stories.opengov.com' && BOOK.exec(link.pathname)?.[0];
    return book ? `${link.origin}${book}?currentPageId=TOC` : undefined;
  },

  recognise({ page }) {
    if (page.kind !== 'html' || !page.mentions('js-toc-story-link')) return undefined;
    const tenant = /^\/[^/]+\/(?=.*published\/)/.exec(page.url.pathname)?.[0].toLowerCase() ?? '/';
    const entries = page.select('a.js-toc-story-link');
    // Each `href` is a route in the browser, and the server answers all of them with this same page.
    const addresses = entries.flatMap((entry) => {
      const url = page.resolve(entry.attribs['data-public-url'] || undefined);
      const ours = url && onOrigin(url, page.url) && url.pathname.toLowerCase().startsWith(tenant);
      return ours ? [{ url: url.href, title: textOf(entry) }] : [];
    });
    if (!addresses.length) return undefined;
    const message = "This is one book. Nothing lists a tenant's other books.";
    return {
      evidence: [
        page.quote("A table of contents that gives each chapter's public address", /data-public-url=["'][^"']+./),
      ],
      warnings: [{ code: 'one-view', message }],
      scope: page.url.origin + page.url.pathname.replace(/(?<=.)\/$/, ''),
      state: { addresses, unlisted: addresses.length < entries.length },
    };
  },

  enumerate({ addresses, unlisted }) {
    const message = 'Some chapters have no public address under this tenant, and were left out.';
    return { addresses, warnings: unlisted ? [{ code: 'left-out', message }] : [] };
  },
});
