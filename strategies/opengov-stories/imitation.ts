import { html, times } from '#test/site';

export const BOOK = '/town/7d1c2a90-5b3e-4c11-9f6a-2e8b4d07c3aa/published/budget';

/** The contents answer alike for every `currentPageId`. A chapter's public page lists nothing. */
export const storiesSite =
  (chapters = times(12, (n) => `/town/published/ch${n}`)) =>
  ({ path, url }) => {
    if (chapters.includes(path)) return html(`<title>${path}</title><p>The text of ${path}`);
    const entry = (chapter, n) =>
      `<li><a class="js-toc-story-link" href="?currentPageId=${n}" data-public-url="${url.origin}${chapter}"> Part ${n} </a>`;
    return path === BOOK ? html(`<h1>Preview link expired</h1><ol>${chapters.map(entry).join('')}</ol>`) : undefined;
  };

export const examples = [
  {
    site: storiesSite,
    host: 'stories.opengov.com',
    seeds: [`${BOOK}?currentPageId=TOC`, `${BOOK}?currentPageId=4`],
    count: 12,
  },
];

export const sized = (size) => ({
  site: storiesSite(times(size, (n) => `/town/published/ch${n}`)),
  host: 'stories.opengov.com',
  seed: `${BOOK}?currentPageId=TOC`,
});
