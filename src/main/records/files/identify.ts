import type { FileRecord } from '../../../shared/model/kept-files.ts';
import type { ResponseHead } from '../../authority/messages.ts';
import { detectWall } from '../../page/bot-walls.ts';
import { Page } from '../../page/page.ts';
import { isSentAway, standInFor } from '../../page/stand-ins.ts';
import {
  extensionOfBytes,
  extensionOfType,
  type FileName,
  isTextFile,
  nameInAddress,
  nameOfAnswer,
} from './file-type.ts';
import { NotKept } from './not-kept.ts';

const LONGEST_TITLE = 80;
/** Hosts that show a file in a page of their own, also at an address that ends as the file's name does. */
const VIEWER_HOST = /(?:^|\.)(?:(?:dropbox|box|sharepoint|github|issuu|scribd)\.com|(?:drive|docs)\.google\.com)$/;
/** Word and Excel open web pages and tables that are saved under their own extensions. */
const SAVED_AS_MARKUP = new Set(['doc', 'xls']);
/** A control character in its first bytes, as in the signatures of zip and Office files. */
const NOT_TEXT = /^[^]{0,8}[^\P{Cc}\s]/u;

function whyNoFile(listed: string, page: Page): NotKept {
  const asked = new URL(listed);
  if (page.kind === 'empty') return new NotKept('stand-in', 'The answer is empty.');
  if (page.kind !== 'html') return new NotKept('stand-in', 'The answer is a message, and no file.');
  const wall = detectWall(page);
  if (wall) return new NotKept('stand-in', `A bot wall answered (${wall.name}).`);
  if (page.mentions(/type=["']?password/i)) return new NotKept('stand-in', 'The answer is a sign-in page.');
  const message = `The answer is a web page${page.title && `, "${page.title.slice(0, LONGEST_TITLE)}"`}.`;
  if (VIEWER_HOST.test(page.url.hostname)) return new NotKept('viewer', message);
  const standIn = standInFor(asked, page);
  return new NotKept(standIn || nameInAddress(listed).extension ? 'stand-in' : 'viewer', standIn ?? message);
}

/**
 * Names the file that an answer holds, or throws `NotKept`. Its first bytes decide, and never its words: text counts as
 * a file only where text was promised, so an error page is refused in any language.
 */
export function identify({ url, kind }: FileRecord, head: ResponseHead, start: Uint8Array): FileName {
  const page = new Page({ ...head, bytes: start, cut: false });
  const { stem, extension: named } = nameOfAnswer(url, head);
  const typed = extensionOfType(head);
  const proven = page.kind === 'html' ? undefined : extensionOfBytes(start);
  if (proven) return { stem, extension: proven };
  const isBinary = page.kind === 'binary' || (page.kind === 'text' && NOT_TEXT.test(page.text));
  if (isBinary && !isSentAway(new URL(url), page.url)) {
    // These bytes are no PDF, whatever their name.
    return { stem, extension: [named, typed].find((each) => each && each !== 'pdf') ?? 'bin' };
  }
  const mayBeData = kind === 'dataset' || (page.kind !== 'json' && page.kind !== 'xml');
  const extension = named || (mayBeData ? typed : '');
  const isMarkup = SAVED_AS_MARKUP.has(extension) && typed === extension && page.kind !== 'empty';
  if (isTextFile(page.kind, extension) || isMarkup) return { stem, extension };
  throw whyNoFile(url, page);
}
