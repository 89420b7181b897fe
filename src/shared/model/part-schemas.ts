import * as z from 'zod';
import { count } from './count.ts';

// Parts of the schemas of reports and Sources. They are apart from their types, whose modules load where zod must not:
// in the window's page, and before a command's first request.

export const Crumb = z.object({
  host: z.string(),
  /** The address to investigate. */
  url: z.string(),
  links: count,
  /** The strongest way in which the site pointed there. */
  via: z.enum(['recognition', 'redirect', 'refresh', 'frame', 'enumeration', 'link', 'script']),
  /** Pages that carried the links; the first few. */
  pages: z.array(z.string()),
  /** `vendor` and `related` (same registrable domain) sort first; `noise` (social, CDNs, adverts, films) folds away. */
  relevance: z.enum(['vendor', 'related', 'other', 'noise']),
  /** The product that the address suggests. A hint, never a recognition. */
  hint: z.string().optional(),
  /** What the link to `url` says. */
  words: z.string().optional(),
  /** How strongly those words promise records, from 1 to 3; -1 for a vendor's advert or a film. */
  promise: z.int().optional(),
});

export const Doubt = z.object({
  /** A Disallow; a bot wall; a failure, 429, 5xx or unreadable robots.txt; a Crawl-delay or one of our limits. */
  cause: z.enum(['robots', 'blocked', 'failed', 'limit']),
  message: z.string(),
});

export const Unchecked = Doubt.extend({ strategy: z.string().optional() });

export const StopReason = z.enum([
  'max-requests',
  'max-addresses',
  'max-pages',
  'max-depth',
  'max-bytes',
  'max-parse-bytes',
  'max-time',
  'cancelled',
  'robots',
  'crawl-delay',
  'rate-limited',
  'blocked',
  'failed-branch',
  'server-cap',
  'declared-total',
  'window',
  'shifted',
  'outage',
  'stalled',
  'loop',
  'unverified',
]);

/** A place that could not be read. */
export const Gap = z.object({ url: z.string(), reason: StopReason, message: z.string() });

const CrawlLink = z.object({ url: z.string(), label: z.string() });

/** What a crawl read and what it left. Each list is cut to its first entries, and its count is of all. */
export const CrawlSummary = z.object({
  pagesRead: count,
  /** Pages that a later run took from the page cache, and did not ask for. */
  pagesRemembered: count,
  /** How many of the files have a kind or a date. The rest are other files. */
  records: count,
  /** The pages that list records, most first. `trail` holds the links that lead there from the start. */
  recordPages: z.array(
    z.object({
      url: z.string(),
      title: z.string(),
      records: count,
      trail: z.array(CrawlLink),
      /** The site's sitemap lists it, so a collector that reads only sitemaps will find it. */
      inSitemap: z.boolean().optional(),
    }),
  ),
  /** Links that were left unread, most promising first. */
  unread: z.array(CrawlLink.extend({ promising: z.boolean() })),
  unreadCount: count,
  /** Address patterns that were sampled, led to nothing new, and were dropped. */
  dropped: z.array(z.object({ pattern: z.string(), sampled: count, skipped: count })),
  deadLinks: z.array(z.object({ url: z.string(), foundOn: z.string() })),
  deadLinkCount: count,
});

export const Extent = z.object({
  truncated: z.boolean(),
  stoppedBy: StopReason.optional(),
  /** `stoppedBy`, as a sentence. */
  stoppedBecause: z.string().optional(),
  declaredTotal: count.optional(),
  /** `declaredTotal` by the name of each part, where the site declares it in parts. */
  declaredParts: z.record(z.string(), count).optional(),
  /** What the site counts in `declaredTotal`, such as "meetings". */
  declaredUnit: z.string().optional(),
  /** The first hundred places that could not be read. */
  gaps: z.array(Gap).optional(),
  /** Given where the walk was a crawl. */
  crawl: CrawlSummary.optional(),
});

export const Grants = z.object({
  /** The operator has the site's leave to go where robots.txt forbids. */
  ignoreRobots: z.boolean().optional(),
  /** A public name may resolve to a private address, as on a network with its own DNS. */
  allowPrivate: z.boolean().optional(),
  /** PEM certificates that complete the host's chain. They add no trust: the chain must still end at a trusted root. */
  intermediates: z.array(z.string()).optional(),
});
