import type { Request } from '../../authority/messages.ts';
import { closest, type Element, select, selectFirst, textOf } from '../../page/html.ts';
import type { Page } from '../../page/page.ts';
import type { Harvest, Step } from '../../walk/step.ts';
import { click, type Fields, postBack } from './webforms.ts';

/** One page of a Telerik RadGrid. */
export interface Grid {
  rows: Element[];
  /** Tell the rows apart, to be counted against `total`. */
  units: string[];
  /** As far as its pager says. */
  number?: number;
  pages?: number;
  total?: number;
  /** The pager's controls that may turn the page, best first. */
  onward: Element[];
}

export interface GridWalk {
  /** Throws if the response is not the grid that was asked for. */
  table(page: Page): Element;
  read(grid: Grid, page: Page): Omit<Harvest, 'next'>;
  /** Sent with every turn of the page, such as a filter that the server would forget. */
  resend?: Fields;
  /** What follows the last page that could be read. */
  after?(grid: Grid, page: Page): Pick<Harvest, 'next' | 'children' | 'incomplete'>;
}

const NEXT_BUTTONS = '.rgPageNext, .rgPager [title="Next Page" i], .rgPager [alt="Next Page" i]';

function countsIn(info: string): Pick<Grid, 'number' | 'pages' | 'total'> {
  const text = info.slice(0, 200).replace(/(?<=\d)[,.](?=\d{3}\b)/g, '');
  const count = (pattern: RegExp): number | undefined => Number(pattern.exec(text)?.[1]) || undefined;
  return {
    number: count(/page (\d+) of/i),
    pages: count(/page \d+ of (\d+)/i) ?? count(/in (\d+) pages?/i),
    total: count(/(?:to|-) ?\d+ of (\d+)/i) ?? count(/(?<!\d)(\d+) \S+ in \d+ pages?/i),
  };
}

export function readGrid(table: Element): Grid {
  // A grid that scrolls keeps its pager in a table of its own.
  const root = closest(table, '.RadGrid') ?? table;
  const own = (selector: string): Element[] =>
    select(root, selector).filter((each) => !closest(each, '.rgDetailTable'));
  const rows = own('tr.rgRow, tr.rgAltRow').filter((row) => closest(row, '.rgMasterTable') === table);
  const repeats = new Map<string, number>();
  const units = rows.map((row) => {
    const content = [textOf(row), ...select(row, 'a[href]').map(({ attribs }) => attribs.href)].join(' ');
    repeats.set(content, (repeats.get(content) ?? 0) + 1);
    return `${repeats.get(content)} ${content}`;
  });
  const counts = countsIn(textOf(own('.rgInfoPart')[0] ?? own('.rgPager')[0]));
  const [numbered] = own('.rgCurrentPage + a');
  const [current] = own('.rgCurrentPage');
  // On the last page some skins leave "next" switched on, and it leads back to the first.
  const buttons = current && !numbered && !counts.pages ? [] : own(NEXT_BUTTONS);
  const onward = [...(numbered ? [numbered] : []), ...buttons.map((button) => closest(button, 'a, button') ?? button)];
  return { ...counts, rows, units, number: Number(textOf(current)) || counts.number, onward };
}

/** Whether a grid shows a pager. One that fits on a page may not. */
export const hasPager = (table: Element): boolean =>
  !!selectFirst(closest(table, '.RadGrid') ?? table, '.rgCurrentPage, .rgInfoPart, .rgPageNext');

function turn(page: Page, { onward }: Grid, resend?: Fields): Request | undefined {
  const purpose = 'turn a page';
  for (const control of onward) {
    const fields = click(control);
    if (fields) return postBack(page, { ...resend, ...fields }, purpose);
    const link = !control.attribs.href?.startsWith('#') && page.resolve(control.attribs.href);
    if (link) return { url: link.href, purpose };
  }
  return undefined;
}

/** Reads a grid that is in hand, and goes on through its pages, each with the view state of the one before. */
export function gridPages(walk: GridWalk, page: Page, previous = 0): Harvest {
  const grid = readGrid(walk.table(page));
  const harvest = walk.read(grid, page);
  const number = grid.number ?? previous + 1;
  const stalled = (message: string): Harvest => ({
    ...harvest,
    ...walk.after?.(grid, page),
    incomplete: { reason: 'stalled', message },
  });
  if (number <= previous) return stalled(`The pager stopped advancing at page ${previous}.`);
  if (previous && !grid.rows.length) return stalled(`Page ${number} of the grid is empty.`);
  const request = number < (grid.pages ?? Number.POSITIVE_INFINITY) ? turn(page, grid, walk.resend) : undefined;
  if (request) {
    const next: Step = { request, read: (answer) => gridPages(walk, answer, number) };
    return { ...harvest, next };
  }
  if (number < (grid.pages ?? 0)) return stalled(`The pager offers no way past page ${number} of ${grid.pages}.`);
  return { ...harvest, ...walk.after?.(grid, page) };
}
