import { MAX_URL_LENGTH } from '../../../shared/model/limits.ts';
import { closest, type Element, select, textOf } from '../../page/html.ts';
import type { Page } from '../../page/page.ts';
import { namesEarlierPart } from './relevance.ts';

const ADDRESS = /^(?:https?:|[/?])|\.(?:html?|aspx?|php|cfm)\b/i;
const OPTION_OF_ADDRESS = /<option[^<>]{0,200}value=["']?(?:https?:|[/?]|[^"'<>]{1,200}\.(?:htm|asp|php|cfm))/i;
const OPTION_OF_YEAR = /<option[^<>]{0,200}>[^<>]{0,30}(?:19|20|FY ?)\d\d/i;
/** A form has no more years than this. */
const MAX_SUBMISSIONS = 200;

interface Choice {
  url: URL;
  label: string;
  element: Element;
}

/** False when the page's text rules out any choice. It needs no tree. */
export const mayOfferChoices = (page: Page): boolean =>
  page.mentions(OPTION_OF_ADDRESS) || page.mentions(OPTION_OF_YEAR);

/** Where a form that is sent by GET leads, with one choice made and the rest left open. */
function submitted(page: Page, form: Element | undefined): (name: string, value: string) => URL | undefined {
  const action = form && page.resolve(form.attribs.action || page.url.href);
  if (!form || !action) return () => undefined;
  const fields = select(form, 'input[type=hidden][name]').map(({ attribs }) => [
    attribs.name ?? '',
    attribs.value ?? '',
  ]);
  const hidden = fields.length ? `${new URLSearchParams(fields)}&` : '';
  return (name, value) =>
    name && hidden.length < MAX_URL_LENGTH
      ? new URL(`?${hidden}${new URLSearchParams([[name, value]])}`, action)
      : undefined;
}

/** The addresses that a page's drop-downs name, and those of the other years that its forms offer. */
export function choicesOf(page: Page): Choice[] {
  const forms = Map.groupBy(page.select('select'), (list) => closest(list, 'form:not([method=post i])'));
  let submissions = 0;
  return [...forms].flatMap(([form, lists]) => {
    const submit = submitted(page, form);
    return lists.flatMap((list) =>
      select(list, 'option:not([selected])').flatMap((element) => {
        const label = textOf(element);
        const { value = label } = element.attribs;
        const named = ADDRESS.test(value) ? page.resolve(value) : undefined;
        const isYear = !named && namesEarlierPart(label) && submissions++ < MAX_SUBMISSIONS;
        const url = isYear ? submit(list.attribs.name ?? '', value) : named;
        return url ? [{ url, label, element }] : [];
      }),
    );
  });
}
