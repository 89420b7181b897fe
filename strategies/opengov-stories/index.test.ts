import { expect, test } from 'vitest';
import { html } from '#test/site';
import { triage } from '#test/triage';
import { BOOK, storiesSite } from './imitation.ts';

test("gives each of the tenant's chapters once, and none of the browser's routes", async () => {
  const site = storiesSite(['/town/published/a', '/town/published/b', '/town/published/a', '/county/published/c']);
  const { probe, paths, top, origin, codes } = await triage(site, `${BOOK}?currentPageId=2`);
  expect(paths).toEqual(['/town/published/a', '/town/published/b']);
  expect([probe.addresses[1].title, probe.truncated, top.scope]).toEqual(['Part 1', false, origin + BOOK]);
  expect(codes).toContain('left-out');
});

test("a chapter's own page is not recognised", async () => {
  expect((await triage(storiesSite(), '/town/published/ch1')).report.outcome).toBe('unrecognised');
});

test("a city's page that links to a book gives a crumb to its contents", async () => {
  const book = `https://stories.opengov.com${BOOK}`;
  const { report } = await triage({
    '/': html(`<a class="js-toc-story-link" href="${book}?currentPageId=9" data-public-url="${book}">Budget</a>`),
  });
  expect([report.outcome, report.crumbs[0].url]).toEqual(['unrecognised', `${book}?currentPageId=TOC`]);
});
