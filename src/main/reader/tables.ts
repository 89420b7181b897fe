import { isTag } from 'domhandler';
import { closest, type Element, selectFirst, textOf } from '../page/html.ts';

const WIDEST = 30;
const LONGEST_HEADING = 60;

/** What a table's grid says of one cell. */
export interface Cell {
  heading: string | undefined;
  /** The headings of all its table's columns. */
  headings: string[];
  /** Cells of earlier rows that reach down into this one's. */
  shared: Element[];
}

const isCell = (node: Element): boolean => node.name === 'td' || node.name === 'th';
const childrenOf = (element: Element): Element[] => element.children.filter(isTag);
const spanOf = (written: string | undefined): number => Math.max(Number(written) || 1, 1);

/** A row of several short cells, and no link to follow, names the columns below it. */
function namesColumns(cells: Element[], isFirst: boolean): boolean {
  if (cells.length < 2) return false;
  if (cells.every(({ name }) => name === 'th')) return true;
  return isFirst && cells.every((cell) => !selectFirst(cell, 'a[href], table'));
}

function readTable(table: Element, into: Map<Element, Cell>): void {
  const rows = childrenOf(table).flatMap(childrenOf);
  let headings: string[] = [];
  const above: { cell: Element; until: number }[] = [];
  for (const [index, row] of rows.entries()) {
    const cells = childrenOf(row).filter(isCell).slice(0, WIDEST);
    const shared = above.flatMap(({ cell, until }) => (until > index ? [cell] : []));
    const isHead = namesColumns(cells, !headings.length);
    if (isHead) headings = [];
    let column = 0;
    for (const cell of cells) {
      while ((above[column]?.until ?? 0) > index) column++;
      const width = spanOf(cell.attribs.colspan);
      const heading = cell.attribs['data-label'] ?? (width === 1 ? headings[column] : undefined);
      into.set(cell, { heading, headings, shared });
      const text = isHead ? textOf(cell) : '';
      for (const end = Math.min(column + width, WIDEST); column < end; column++) {
        above[column] = { cell, until: index + spanOf(cell.attribs.rowspan) };
        if (isHead && text.length <= LONGEST_HEADING) headings[column] = text;
      }
    }
  }
}

/** Gives the cell around an element. Each table is read once, when it is first asked about. */
export function cellReader(): (element: Element) => Cell | undefined {
  const cells = new Map<Element, Cell>();
  const read = new Set<Element>();
  return (element) => {
    const cell = closest(element, 'td, th');
    const table = cell && closest(cell, 'table');
    if (table && !read.has(table)) {
      read.add(table);
      readTable(table, cells);
    }
    return cell && cells.get(cell);
  };
}
