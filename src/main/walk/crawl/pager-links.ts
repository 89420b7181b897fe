import { closest, type Element, textOf } from '../../page/html.ts';
import type { Link } from '../../page/links.ts';
import type { Page } from '../../page/page.ts';
import { asksForMore, namesNextPage, namesPreviousPage } from '../../page/words.ts';

const PAGER = '[class*=pager i], [class*=pagina i], [class*=paging i], [id*=pager i], [class*=load-more i]';
const DISABLED = '[disabled], [aria-disabled=true], [class*=disabled i]';
const NEXT_CLASS = /(?:^|[\s_-])next(?:$|[\s_-])/i;
const NUMBER = /^(?:[a-zá]+ )?(\d{1,3})$/i;

/** A path without its page number. A post's "next" leads to another path, and so out of the list. */
const stemOf = ({ pathname }: URL): string =>
  pathname.replace(/(?:[/_-](?:page|p|seite|pagina))?[/_-]?\d{1,3}(?=\/?$|\.\w+$)/i, '').replace(/\/$/, '');

const numberOn = (element: Element): number => Number(NUMBER.exec(textOf(element))?.[1]);

function saysNext(element: Element): boolean {
  const { rel = '', class: classes = '', title = '', 'aria-label': spoken = '' } = element.attribs;
  return NEXT_CLASS.test(`${rel} ${classes}`) || [textOf(element), title, spoken].some(namesNextPage);
}

/** Whether a link leads to another page of the list that its own page shows. */
export const isPagerLink = ({ url, element }: Link, page: Page): boolean =>
  stemOf(url) === stemOf(page.url) &&
  (numberOn(element) > 0 || saysNext(element) || namesPreviousPage(textOf(element)));

/** Whether the page has a pager that only a script can work. */
export const hasScriptedPager = (page: Page): boolean =>
  page.select('a, button').some((element) => {
    const { href = '#' } = element.attribs;
    const postsBack = href.includes('__doPostBack');
    if (!/^(?:#|javascript:)/i.test(href) || !(saysNext(element) || numberOn(element) === 2)) return false;
    // A carousel's arrow says "next" too, but "load more" can only mean the list.
    const isPager = postsBack || closest(element, PAGER) || asksForMore(textOf(element));
    return isPager && !closest(element, `${DISABLED}, [class*=swiper], [class*=carousel], [class*=slide]`);
  });
