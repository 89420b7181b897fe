import { KiB } from '../../shared/model/limits.ts';
import { textOf } from './html.ts';
import { mainContentOf } from './main-content.ts';
import type { Page } from './page.ts';
import { isFrontAddress, topicsOf } from './topic.ts';
import { namesOutage, namesUnavailable } from './words.ts';

const DEAD_END_PATH =
  /(?:^|[/_.-])(?:errors?|404|not-?_?found|log-?[io]n|sign-?in|sso|denied|expired|unauthori[sz]ed|maintenance|offline)(?:\.\w+|\/|$)/i;
const LARGEST_NOTICE = 64 * KiB;
const LONGEST_NOTICE = 1000;
/** A page with so many links has its site's menu around it. */
const MENU = /<a\s(?:[^]*?<a\s){3}/i;
/** A script's shell holds its error messages ready. */
const SHELL = '[hidden], #root, #app';

const outOfOrder = ({ url }: Page): string => `${url.pathname} answers that the site is out of order.`;

/** Whether a redirect leads to an error page or a sign-in page. */
export const isSentAway = (from: URL, to: URL): boolean =>
  DEAD_END_PATH.test(to.pathname) && !DEAD_END_PATH.test(from.pathname);

/** The text of an answer that has no site around it. */
function noticeIn(page: Page): string {
  if (page.kind === 'text') return page.text;
  const isBare = page.kind === 'html' && !MENU.test(page.text) && !page.first(SHELL);
  return isBare ? textOf(page.dom) : '';
}

/** Says so if an answer is blank, or a bare notice that the site is out of order. Such things often come with 200. */
export function outageIn(page: Page): string | undefined {
  const { status, url, headers, response } = page;
  if (status !== 200 || page.cut || response.bytes.length > LARGEST_NOTICE) return undefined;
  const isBlank = !response.bytes.length && /html|json|xml/i.test(headers['content-type'] ?? '');
  if (isBlank) return `${url.pathname} answers with a blank page.`;
  const text = noticeIn(page);
  const isNotice = text.length < LONGEST_NOTICE && namesOutage(text);
  return isNotice ? outOfOrder(page) : undefined;
}

/** As `outageIn`, and also for a page in the site's own template that is headed as a notice. News of an outage is too. */
export function seemingOutageIn(page: Page): string | undefined {
  const isHeadedSo = page.ok && page.kind === 'html' && topicsOf(page).some(namesOutage);
  return isHeadedSo ? outOfOrder(page) : outageIn(page);
}

/** Whether a page's own content is a sign-in or a short notice. It counts only of a page that has lost its files. */
export function mayStandIn(page: Page): boolean {
  const { holds, text } = mainContentOf(page);
  if (page.select('input[type=password]').some(holds)) return true;
  const words = text();
  return words.length < LONGEST_NOTICE && (namesOutage(words) || namesUnavailable(words));
}

/**
 * Says so if `page` seems to stand in for the one that was `asked` for. A true page may seem so too, such as news of
 * an outage, so it counts only where records were expected and none came.
 */
export function standInFor(asked: URL, page: Page): string | undefined {
  const { url } = page;
  if (isSentAway(asked, url) || (isFrontAddress(url) && !isFrontAddress(asked))) {
    return `${asked.pathname} redirects to ${url.pathname}.`;
  }
  return seemingOutageIn(page);
}
