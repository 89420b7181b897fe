import { messageOf } from '../../shared/wording/format.ts';
import { outlineOf } from '../page/outline.ts';
import type { Page } from '../page/page.ts';
import { needsScripts } from '../page/scripts.ts';
import { dataOn } from '../reader/page-data.ts';
import type { Crumbs } from '../registry/crumbs.ts';
import type { Draft } from './draft.ts';
import { signpost } from './landing.ts';

function reading(draft: Draft, read: () => void): void {
  try {
    read();
  } catch (error) {
    draft.warnings.push({ code: 'not-looked', message: `The seed's links were not read. ${messageOf(error)}` });
  }
}

/** Adds what the seed and its robots.txt point to. It reads the whole seed, which is costly. */
export function readSeedLinks(page: Page, sitemaps: string[], crumbs: Crumbs, draft: Draft): void {
  for (const sitemap of sitemaps) crumbs.add(new URL(sitemap), 'link', `${page.url.origin}/robots.txt`);
  reading(draft, () => {
    crumbs.addPage(page);
    draft.seed.title = outlineOf(page).title.slice(0, 300) || undefined;
    // Its links take more memory than its text.
    page.forgetDerived();
  });
}

/** Adds what the recognitions point to, and says so if the seed is only a frame or a shell for scripts. */
export function judgeSeed(page: Page, crumbs: Crumbs, draft: Draft): void {
  for (const { target } of draft.recognitions) if (target) crumbs.add(new URL(target), 'recognition', page.url.href);
  reading(draft, () => {
    // A crawl reads the files that a script would, and says itself which pages stay empty.
    const isUnread = draft.recognitions.every(
      ({ keyed, addressesAre }) => keyed.kind === 'standard' && addressesAre === 'pages',
    );
    if (isUnread && needsScripts(page) && dataOn(page).isEmpty) {
      const message = 'The page is empty until a script fills it, and Leadline runs no scripts.';
      draft.warnings.push({ code: 'script-only', message });
    }
    const frame = draft.recognitions.length ? undefined : signpost(page, 'frame');
    const framed = frame && crumbs.list().find(({ via, host }) => via === 'frame' && host !== page.url.host);
    if (!framed || framed.relevance === 'noise') return;
    draft.elsewhere = framed.url;
    draft.seed.evidence.push(page.quote('The page is only a frame around another host', /<i?frame\b[^>]*/i));
  });
}
