import { STYLES } from '../../strategies/listing/imitation.ts';
import { urlset } from '../../strategies/sitemap/imitation.ts';
import { html, plain, xml } from './site.ts';

const rules = (line) => plain(`User-agent: *\n${line}`);

export const closedSite = { '/': html(STYLES.nginx('/', ['a.pdf', 'b.pdf'])), '/robots.txt': rules('Disallow: /') };

export const slowSite = {
  '/': html('<link rel="https://api.w.org/" href="/wp-json/"><p>Welcome</p>'),
  '/robots.txt': rules('Crawl-delay: 60'),
};

/** One sample cannot be compared with another. */
export const onePageSite = { '/': html('<p>Welcome</p>'), '/a': html('<p>A</p>'), '/sitemap.xml': xml(urlset(['/a'])) };
