import { messageOf } from '../../shared/wording/format.ts';
import { outlineOf } from '../page/outline.ts';
import type { Page } from '../page/page.ts';
import { needsScripts } from '../page/scripts.ts';
import { dataOn } from '../reader/page-data.ts';
import type { Crumbs } from '../registry/crumbs.ts';
import type { Draft } from './draft.ts';
import { signpost } from './landing.ts';

/** Adds what the seed, its robots.txt and its recognitions point to. It reads the whole seed, which is costly. */
export function readSeedCrumbs(page: Page, sitemaps: string[], crumbs: Crumbs, draft: Draft): void {
  const { href, origin } = page.url;
  for (const { target } of draft.recognitions) if (target) crumbs.add(new URL(target), 'recognition', href);
  for (const sitemap of sitemaps) crumbs.add(new URL(sitemap), 'link', `${origin}/robots.txt`);
  try {
    crumbs.addPage(page);
    draft.seed.title = outlineOf(page).title.slice(0, 300) || undefined;
    // Its links take more memory than its text.
    page.forgetDerived();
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
  } catch (error) {
    draft.warnings.push({ code: 'not-looked', message: `The seed's links were not read. ${messageOf(error)}` });
  }
}
