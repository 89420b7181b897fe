import { isTag, type ParentNode } from 'domhandler';
import { type Element, selectFirst, textOf } from '../page/html.ts';
import type { Page } from '../page/page.ts';

const POINTERS = 'a[href^="#"], [aria-controls], [data-target], [data-bs-target], [role=tab]';
const STRIPS = ':is([class*=tabs i], [class*=tab- i], [role=tablist]):is(ul, div):not(:last-child)';
const MOST_TABS = 60;

export interface Tabs {
  /** The name that a tab gives the panel that it shows. */
  nameOf(panel: Element): string | undefined;
  /** Whether this is a strip of tabs or one of them, and so heads only its own panel. */
  isInStrip(element: Element): boolean;
}

function nextElement({ next }: Element): Element | undefined {
  let node = next;
  while (node && !isTag(node)) node = node.next;
  return node ?? undefined;
}

/** A tab points at its panel by id, or else the two have the same place in the strip and in the box after it. */
export function tabsOf(page: Page): Tabs {
  const byId = new Map<string, Element>();
  for (const tab of page.select(POINTERS)) {
    const { href, id, 'aria-controls': controls, 'data-target': target, 'data-bs-target': newer } = tab.attribs;
    for (const key of [controls && `#${controls}`, target, newer, href, id]) if (key) byId.set(key, tab);
  }
  const byPlace = new Map<Element, Element | undefined>();
  const strips = new Set<ParentNode | null>();
  for (const strip of page.mentions(/tab(?:s|-|list)/i) ? page.select(STRIPS) : []) {
    const tabs = strip.children.filter(isTag);
    if (
      tabs.length < 2 ||
      tabs.length > MOST_TABS ||
      selectFirst(strip, 'a[href]:not([href^="#"], [href^=javascript])')
    )
      continue;
    strips.add(strip);
    const panels = nextElement(strip)?.children.filter(isTag) ?? [];
    if (panels.length === tabs.length) panels.forEach((panel, at) => byPlace.set(panel, tabs[at]));
  }
  return {
    nameOf(panel) {
      const { id, 'aria-labelledby': label = '' } = panel.attribs;
      return textOf((id && byId.get(`#${id}`)) || (byId.get(label) ?? byPlace.get(panel))) || undefined;
    },
    isInStrip: (element) => strips.has(element) || strips.has(element.parent),
  };
}
