import type { Page } from '../page/page.ts';
import { restOf, subjectOf, TOPIC, topicScore } from '../page/words.ts';
import { bodyIn } from './body-names.ts';
import { type Block, blockAround, type Marks, type Piece, type Span } from './layout.ts';
import type { Phrase } from './phrases.ts';
import { tabsOf } from './tabs.ts';

const LONGEST_HEADING = 120;
/** Below h6: whatever only looks like a heading. */
export const LOOKALIKE = 7;
/** Of one heading. */
const MOST_LINES = 3;
const DEEPEST = 20;
const HEADING_TAGS = new Set(['caption', 'summary', 'dt', 'legend', 'button']);
const HEADING_CLASS = /title|heading|header|toggle|trigger/i;

interface Heading {
  phrase: Phrase;
  level: number;
  block: Block;
  sort: 'day' | 'year' | 'words';
  /** The place at which it stops applying. */
  until: number;
}

const ONE_YEAR = /^\D{0,40}\d{4}(?:[-–/]\d\d(?:\d\d)?)?\D{0,40}$/;

/** "2024 Planning Commission Agendas", though it is set like any other line. */
const namesList = (text: string): boolean =>
  topicScore(text) >= TOPIC.records && !restOf(text.replace(bodyIn(text) ?? '', ''));

const isSmall = (block: Block | undefined): block is Block => !!block && block.to - block.from <= 3;

/** 1 to 6 for a heading, 7 for a line that is set like one, and nothing for any other piece. */
export function levelOf(piece: Piece): number | undefined {
  const { text, line, block, stressed, document, link } = piece;
  if (document || text.length > LONGEST_HEADING) return undefined;
  const near = [block, block.parent].filter(isSmall).map(({ element }) => element);
  const tag = near.find(({ name }) => /^h[1-6]$/.test(name));
  if (tag) return Number(tag.name[1]);
  if (line.to - line.from > 1) return undefined;
  const isSetApart = near.some(
    ({ name, attribs }) => HEADING_TAGS.has(name) || HEADING_CLASS.test(attribs.class ?? ''),
  );
  const isYear = !link && ONE_YEAR.test(text) && (!subjectOf(text) || namesList(text));
  return stressed || isSetApart || isYear || text.endsWith(':') ? LOOKALIKE : undefined;
}

export const isHeading = (piece: Piece): boolean => (levelOf(piece) ?? LOOKALIKE) < LOOKALIKE;

/** A heading in a card, a cell or a panel applies to that alone: to the nearest block that has links after it. */
function reachOf(heading: Piece, links: Marks): Span | undefined {
  const isSection = ({ element, to }: Block): boolean =>
    element.name !== 'p' && links.count({ from: heading.line.to, to }) > 0;
  return blockAround(heading, isSection);
}

function sortOf({ text, words, when: { days, month, years } }: Phrase): Heading['sort'] {
  if (days.length || month) return 'day';
  return years.length && (!words.subject || topicScore(text)) ? 'year' : 'words';
}

/** For each piece, the headings and tabs that it stands under, nearest first. */
export function headingsOver(
  page: Page,
  pieces: Piece[],
  links: Marks,
  saidBy: (piece: Piece) => Phrase,
  phraseOf: (text: string) => Phrase,
): Phrase[][] {
  const tabs = tabsOf(page);
  let open: Heading[] = [];
  let phrases: Phrase[] = [];
  return pieces.map((piece) => {
    const before = open;
    if (open.some(({ until }) => until <= piece.at)) open = open.filter(({ until }) => until > piece.at);
    for (let block: Block | undefined = piece.block; block?.from === piece.at; block = block.parent) {
      const text = tabs.nameOf(block.element)?.slice(0, LONGEST_HEADING);
      if (text)
        open = [{ phrase: phraseOf(text), level: 0, block, sort: 'words', until: block.to }, ...open.slice(0, DEEPEST)];
    }
    const written = levelOf(piece);
    // Only the first h1 heads the whole page.
    const level = written === 1 && open.some((other) => other.level === 1) ? 2 : written;
    if (level && !tabs.isInStrip(piece.block.element)) {
      const sort = sortOf(saidBy(piece));
      const isSameHeading = (other: Heading): boolean =>
        level < LOOKALIKE && other.block === piece.block && piece.at - other.block.from < MOST_LINES;
      // Pages often set "Minutes", "2024" and "4 March" alike, though each stands under the one before.
      const stays = (other: Heading): boolean =>
        other.level < level ||
        isSameHeading(other) ||
        (other.level === level && other.sort !== sort && other.sort !== 'day');
      const until = level === 1 ? pieces.length : (reachOf(piece, links)?.to ?? pieces.length);
      open = [{ phrase: saidBy(piece), level, block: piece.block, sort, until }, ...open.filter(stays)];
    }
    if (open !== before) phrases = open.map(({ phrase }) => phrase);
    return phrases;
  });
}
