import { parse } from 'tldts';
import { MAX_URL_LENGTH } from '../../shared/model/limits.ts';
import { parseSeedAddress } from '../../shared/model/seed-address.ts';

/** Something that is written like a host. With a `problem` it is none, or is too doubtful to send a request to. */
export interface WrittenHost {
  text: string;
  /** Equal for two spellings of one seed. */
  key?: string;
  problem?: string;
}

const COULD_BE = /[.:]|localhost/i;
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
/** What can stand between two addresses. The brackets of an IPv6 address are kept; those of Markdown are not. */
const GAP = /[\s<>"“”„«»`，、；（）—]+|\]\(|['’]s(?![^\s.,])/;
const SCHEME = /(?<![a-z])[a-z]{2,10}:\/\//i;
const LEADING = /^(?:[^\p{L}\p{N}[@./\\\ufffd]|\[(?![\da-f]*:)|\.{2,}|\d{1,6}\)|\p{L}{1,20}:(?=\p{L}))+/u;
const BARE = /^(?:\/\/)?(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_.\ufffd-]+)(:\d{1,5})?([/?#].*)?$/iu;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

const PRIVATE_ENDING = /^(?:localhost|local|localdomain|internal|intranet|corp|lan|home|test|example)$/;
const FILE_ENDING = /^(?:pdf|docx?|xlsx?|pptx?|csv|tsv|txt|rtf|xml|json|html?|aspx?|php|js|png|jpe?g|gif|exe|gz|mp\d)$/;
/** Top-level domains that more often end a file's name. */
const FILE_OR_DOMAIN = /^(?:zip|mov|md|py|sh|java|so|ps|pub|map)$/;
/** "M.Sc", "ASP.NET", or a full stop that lacks its space: "the site.It was". */
const WORDS_WITH_A_DOT = /^(?:[^.]+\.(?!Gov|Com|Org|Net|Edu)\p{Lu}\p{Ll}+|(?:ASP|ADO|VB)\.NET)$/u;

/** Takes off the sentence's punctuation. A closing bracket stays when the address opened it. */
function withoutTrailing(word: string): string {
  const count = (character: string): number => word.split(character).length - 1;
  const unopened: Record<string, number> = {};
  let end = word.length;
  for (; end > 0; end--) {
    const last = word.charAt(end - 1);
    const opener = OPENERS[last];
    if (opener) unopened[last] = (unopened[last] ?? count(last) - count(opener)) - 1;
    if (opener ? (unopened[last] ?? 0) < 0 : !".,;:!?'’*|…。".includes(last)) break;
  }
  return word.slice(0, end);
}

/** What a decoder leaves in place of bytes that it cannot read. */
export const UNDECODED = '\ufffd';

function checked(text: string): WrittenHost {
  if (text.includes(UNDECODED)) return { text, problem: 'some of its letters were lost' };
  const address = parseSeedAddress(text);
  return 'url' in address ? { text, key: address.url.href } : { text, problem: address.problem };
}

/** A host without a scheme must look like one. `alone` says that nothing else is in its line or cell. */
function bare(text: string, alone: boolean): WrittenHost | undefined {
  if (/^[^/?]+@[^@/]+\./.test(text)) return { text, problem: 'it is an e-mail address' };
  const [, name, port, path] = BARE.exec(text) ?? [];
  if (!name) return undefined;
  if (name.startsWith('[')) return checked(text);
  // Four numbers in a sentence are as likely a version or a section.
  if (/^[\d.]+$/.test(name))
    return /^(?:\d+\.){3}\d+$/.test(name) && (alone || port || path) ? checked(text) : undefined;
  const labels = name.toLowerCase().replace(/\.$/, '').split('.');
  const ending = labels.at(-1) ?? '';
  if (labels.length === 1) return ending === 'localhost' || (alone && port) ? checked(text) : undefined;
  if (labels.includes('') || (!alone && !path && WORDS_WITH_A_DOT.test(name))) return undefined;
  if (FILE_ENDING.test(ending)) return { text, problem: 'it is a file name' };
  if (FILE_OR_DOMAIN.test(ending) && !port && !path && !/(?:^|\.)(?:www|gov|com|org|edu)\./i.test(name)) {
    return { text, problem: 'it may be a file name; write https:// in front of a host' };
  }
  if (port || PRIVATE_ENDING.test(ending) || parse(name, { validateHostname: false }).isIcann) return checked(text);
  const mistyped = (alone || labels[0] === 'www') && /^\p{L}{2,}$/u.test(ending);
  return mistyped
    ? { text, problem: `.${ending} is no top-level domain; write http:// in front of a host` }
    : undefined;
}

function hostIn(word: string, alone: boolean): WrittenHost | undefined {
  if (!COULD_BE.test(word)) return undefined;
  if (word.length > MAX_URL_LENGTH + 100) return SCHEME.test(word) ? checked(word) : undefined;
  const start = word.search(SCHEME);
  const linked = start !== -1 && !/\w\.\w+\//.test(word.slice(0, start));
  return linked ? checked(withoutTrailing(word.slice(start))) : bare(withoutTrailing(word.replace(LEADING, '')), alone);
}

/** A comma may be part of an address, so one that has a path ends there only where another address begins. */
function splitRun(word: string): string[] {
  const words: string[] = [];
  let hasPath = false;
  for (const piece of word.split(/(?=[,;|])/)) {
    const next = piece.slice(1);
    if (hasPath && !/^https?:\/\//i.test(next) && !hostIn(next, false)?.key) words[words.length - 1] += piece;
    else {
      words.push(piece);
      hasPath = false;
    }
    hasPath ||= /[^/:][/?]/.test(piece);
  }
  return words;
}

/** The links and host names in a line or a cell. `leads` says that it starts with a host. */
export function hostsWrittenIn(cell: string): { written: WrittenHost[]; leads: boolean } {
  if (!COULD_BE.test(cell)) return { written: [], leads: false };
  const text = cell.replace(INVISIBLE, '').trim();
  // A link's own text is left out: in [city.example](https://city.example/clerk) the address is what counts.
  const words = text
    .replace(/\[[^[\]]{0,300}\]\((?=https?:)/gi, ' (')
    .split(GAP)
    .flatMap(splitRun)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  const found = words.map((word) => hostIn(word, words.length === 1));
  const written = found.filter((each) => each !== undefined);
  const leads = found[0]?.key !== undefined;
  // Addresses copied from a file server keep their spaces: https://files.example/Board Minutes/
  const spaced = leads && words.length > 1 && /^https?:\/\/[^/\s]+\/\S*[^/\s,;.] [^\t,;:]*\S\/$/i.test(text);
  return { written: spaced && written.length === 1 ? [checked(text)] : written, leads };
}
