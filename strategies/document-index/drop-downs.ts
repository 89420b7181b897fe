import { closest, type Element, type Page, select, textOf } from '#kit';

const ADDRESS = /^(?:https?:|[/?])|\.(?:html?|aspx?|php|cfm)\b/i;

/** Where a form that is sent by GET leads, with one choice made and the rest left open. */
function submitted(page: Page, form: Element | undefined): (name: string, value: string) => URL | undefined {
  const action = form && page.resolve(form.attribs.action || page.url.href);
  if (!form || !action) return () => undefined;
  const hidden = select(form, 'input[type=hidden][name]').map(({ attribs }) => [
    attribs.name ?? '',
    attribs.value ?? '',
  ]);
  return (name, value) => (name ? new URL(`?${new URLSearchParams([...hidden, [name, value]])}`, action) : undefined);
}

/** The addresses that a page's drop-downs lead to, but for the choices that it already shows. */
export function choicesOf(page: Page): { url: URL; label: string }[] {
  const forms = Map.groupBy(page.select('select'), (list) => closest(list, 'form:not([method=post i])'));
  return [...forms].flatMap(([form, lists]) => {
    const submit = submitted(page, form);
    return lists.flatMap((list) =>
      select(list, 'option:not([selected])').flatMap((option) => {
        const label = textOf(option);
        const { value = label } = option.attribs;
        const url = ADDRESS.test(value) ? page.resolve(value) : submit(list.attribs.name ?? '', value);
        return url ? [{ url, label }] : [];
      }),
    );
  });
}
