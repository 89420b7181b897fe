import { type AnyNode, isTag, isText } from 'domhandler';
import { once } from '../../shared/model/once.ts';
import { closest, type Element, selectFirst, textOf, UNSEEN, visit } from './html.ts';
import type { Link } from './links.ts';
import type { Page } from './page.ts';

/** A sidebar is the one kind of furniture that may belong to its page, and not to the whole site. */
type Furniture = 'menu' | 'footer' | 'sidebar';

const MENU_ROLES = new Set(['navigation', 'banner', 'search', 'menubar']);

/** A whole class or id, so that `has-sidebar` and `accordion-header` are not taken for furniture. */
const named = (names: string): RegExp =>
  new RegExp(
    '(?:^|\\s)(?:(?:site|page|main|top|global|primary|secondary|left|right|side|sub|mega|mobile|region|utility)[-_]{0,2})?' +
      `(?:${names})(?:[-_]{0,2}(?:wrap|wrapper|container|area|main|top|bottom|left|right|first|second|links|widgets))?(?:\\s|$)`,
    'i',
  );
const MENU_NAME = named('nav|navbar|navigation|menu|masthead|breadcrumbs?');
const SIDEBAR_NAME = named('sidebar|quick-?links|widget-area');
const FOOTER_NAME = named('footer');
const HEADER_ID = /^(?:(?:site|main|top|global)[-_]?)?header$/i;
const CONTENT = 'body, main, [role=main], #main-content, #maincontent, #content';
const SECTIONS = new Set(['main', 'article', 'section', 'li', 'details']);
const CARD = /(?:^|\s)card(?:\s|$)/;
/** No menu holds this share of the prose on a page, once it is this many characters. */
const MOST = 0.6;
const LEAST_CONTENT = 500;

const inSection = (element: Element): boolean =>
  !!closest(element, ({ name, attribs }) => SECTIONS.has(name) || CARD.test(attribs.class ?? ''));

function furnitureKind(element: Element): Furniture | undefined {
  const { name } = element;
  const { id = '', class: classes = '', role = '' } = element.attribs;
  if (name === 'nav' || MENU_ROLES.has(role)) return 'menu';
  if (name === 'aside' || role === 'complementary') return 'sidebar';
  if (role === 'contentinfo') return 'footer';
  if (name === 'header') return inSection(element) ? undefined : 'menu';
  if (name === 'footer') return inSection(element) ? undefined : 'footer';
  if (!id && !classes) return undefined;
  if (FOOTER_NAME.test(`${id} ${classes}`)) return inSection(element) ? 'sidebar' : 'footer';
  // Themes give a menu's classes to any list of links, so within the content one is taken for a sidebar.
  if (HEADER_ID.test(id) || MENU_NAME.test(`${id} ${classes}`)) return inSection(element) ? 'sidebar' : 'menu';
  return SIDEBAR_NAME.test(`${id} ${classes}`) ? 'sidebar' : undefined;
}

/** How much text lies outside links. */
function proseIn(root: AnyNode): number {
  let length = 0;
  visit(root, (node) => {
    if (isText(node)) length += node.data.trim().length;
    return !isTag(node) || (node.name !== 'a' && node.name !== 'select' && !UNSEEN.has(node.name));
  });
  return length;
}

/** A page without its menus, headers, footers and sidebars. */
export interface MainContent {
  /** The root of each menu, header, footer and sidebar. */
  furniture: Map<Element, Furniture>;
  holds: (element: Element) => boolean;
  links: Link[];
  text: () => string;
}

function read(page: Page): MainContent {
  const prose = once(() => proseIn(page.dom));
  // An unclosed header, or a wrapper named for the sidebar beside it, holds the content and so is no furniture.
  function holdsTheContent(element: Element, kind: Furniture): boolean {
    const headline = kind === 'sidebar' && selectFirst(element, 'h1');
    if (headline && headline === page.first('h1')) return true;
    if (closest(element, CONTENT) === element || selectFirst(element, CONTENT)) return true;
    if (FOOTER_NAME.test(`${element.name} ${element.attribs.id} ${element.attribs.class}`)) return false;
    const own = proseIn(element);
    return own > LEAST_CONTENT && own > MOST * prose();
  }

  const furniture = new Map<Element, Furniture>();
  visit(page.dom, (node) => {
    if (!isTag(node)) return true;
    const kind = furnitureKind(node);
    if (!kind || holdsTheContent(node, kind)) return true;
    furniture.set(node, kind);
    return false;
  });
  const holds = (element: Element): boolean => !closest(element, (ancestor) => furniture.has(ancestor));
  return {
    furniture,
    holds,
    links: page.links.filter(({ element }) => holds(element)),
    text: () => textOf(page.dom, (element) => furniture.has(element)),
  };
}

export const mainContentOf = (page: Page): MainContent => page.derived(read);
