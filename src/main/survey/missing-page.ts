import type { Likeness, Signature } from './signature.ts';

// These are matched against lines of lower-case words, without punctuation.
const SAYS_MISSING =
  /\b(?:not found|(?:not|t) be found|(?:not|t) find (?:that|the|this) page|(?:not|t) exist|no such page|error 404|404 error|nicht gefunden|introuvable|no encontrad[ao]|niet gevonden)\b|^404$/;
const SUGGESTS = /\b(?:did you mean|perhaps you meant|meinten sie|vouliez vous dire|quiso decir|quisiste decir)\b/;
/** Fewer words than this may be a breadcrumb, which real pages share with the missing one. */
const SHORTEST_NOTICE = 3;
/** A page with more lines of its own than this is no mere notice. */
const MOST_NOTICE_LINES = 50;

/**
 * Whether a page that differs from the control is the host's page for what is missing all the same, with suggestions
 * or the like added. `real` is a page that exists: what it holds too is the site's template, and tells nothing.
 */
export function isMissingPage(likeness: Likeness, page: Signature, control: Signature, real?: Signature): boolean {
  const template = new Set(real && likeness.linesOf(real));
  const ownLines = (signature: Signature): string[] =>
    likeness.linesOf(signature).filter((line) => !template.has(line));
  const [lines, notice] = [ownLines(page), ownLines(control)];
  if (SAYS_MISSING.test(lines[0] ?? '') || lines.some((line) => SUGGESTS.test(line))) return true;
  if (notice.length > MOST_NOTICE_LINES) return false;
  const repeated = notice.filter((said) => lines.some((line) => ` ${line} `.includes(` ${said} `)));
  if (repeated.some((line) => SAYS_MISSING.test(line))) return true;
  const isWholeNotice = repeated.length === notice.length && notice.join(' ').split(' ').length >= SHORTEST_NOTICE;
  return isWholeNotice && page.head === control.head;
}
