import {
  beginsBodyName,
  isCommonInNames,
  isGoverningBody,
  joinsWords,
  keyOfBody,
  kindsIn,
  mayBeInName,
  meetingStatusIn,
  namesBody,
  namesNoOne,
  namesPlace,
  precedesName,
  subjectOf,
  wordsOf,
} from '../page/words.ts';

const LONGEST_TEXT = 160;
const MOST_WORDS = 9;
const SHORTEST_PLACE = 4;
/** A comma or hyphen may lie within a name: "Audit, Finance and Investment Committee", "Bau- und Umweltausschuss". */
const CLAUSE_END = /[:;?!“”"|()[\]–—_*]|,(?![^\d:;|(]*(?: and| &| und) )| [-/]|- (?!und )|\.$/i;
/** "Sitzung des Bauausschusses" is of the Bauausschuss. */
const GENITIVE = /(?<=ausschuss|rat|tag)e?s$/;

/** Dates, kinds of record and words such as "regular meeting" are no part of a name. */
function belongsInName(word: string, next = ''): boolean {
  if (joinsWords(word)) return true;
  if (meetingStatusIn(word)) return false;
  if (/^hearing$/i.test(word) && /^board$/i.test(next)) return true;
  // "Public Safety Committee", but not "Emergency Board meeting".
  if (mayBeInName(word)) return !!subjectOf(next) && !namesBody(next);
  return !!subjectOf(word) && !kindsIn(`${word} committee`).length && !/\d/.test(word);
}

function phrasesIn(clause: string): string[][] {
  const phrases: string[][] = [[]];
  const all = clause.split(' ').filter(Boolean);
  for (const [at, word] of all.entries()) {
    if (belongsInName(word, all[at + 1])) phrases.at(-1)?.push(word);
    else phrases.push([]);
  }
  const isWord = (word: string): boolean => !joinsWords(word);
  return phrases.map((words) => words.slice(words.findIndex(isWord), words.findLastIndex(isWord) + 1));
}

/** The name in a phrase: all of "Board of Health" and "Conseil municipal", and the middle of "About the Town Council Workshop". */
function nameIn(phrase: string[]): string | undefined {
  const [first, last] = [phrase.findIndex(namesBody), phrase.findLastIndex(namesBody)];
  if (first < 0) return undefined;
  const isNounFirst = last === 0 && beginsBodyName(phrase[0] ?? '');
  const after = phrase.slice(0, first).findLastIndex(precedesName) + 1;
  const start = phrase.findIndex((word, at) => at >= after && !joinsWords(word));
  const goesOn =
    isNounFirst || (last + 1 < phrase.length && joinsWords(phrase[last + 1] ?? '') && !phrase[last]?.endsWith(','));
  const words = phrase.slice(start, goesOn ? undefined : last + 1);
  const isCapitalised = words.every((word) => joinsWords(word) || /^\p{Lu}/u.test(word));
  const isList = words.slice(0, -1).some((word) => word.endsWith(',') && namesBody(word));
  if (words.length > MOST_WORDS || isList || !(isNounFirst || isCapitalised)) return undefined;
  return words.join(' ').replace(/[.,]$/, '').replace(GENITIVE, '');
}

/** "Planning Commission and Zoning Board" is two names, and "Board and Committees" is none. */
function splitAtAnd(phrase: string[]): string[][] {
  const at = phrase.findIndex((word, index) => /^(?:and|&)$/i.test(word) && namesBody(phrase[index - 1] ?? ''));
  const parts = [phrase.slice(0, at), phrase.slice(at + 1)];
  return at > 0 && parts.every((part) => part.length > 1 && part.some(namesBody)) ? parts : [phrase];
}

/** The boards, councils and committees that a label or heading names, as they are written there. */
export function bodyNamesIn(text: string): string[] {
  if (text.length > LONGEST_TEXT || !namesBody(text)) return [];
  // "Commission-Cancelled" is two words, and "Ad-Hoc" is one.
  const spaced = text.replace(/-(\p{L}{3,})/gu, (whole, word: string) => (belongsInName(word) ? whole : ` ${word}`));
  return spaced
    .split(CLAUSE_END)
    .filter((clause) => !namesPlace(clause))
    .flatMap(phrasesIn)
    .flatMap(splitAtAnd)
    .flatMap((phrase) => nameIn(phrase) ?? []);
}

/** The one body that a text names. */
export function bodyIn(text: string): string | undefined {
  const names = bodyNamesIn(text);
  return names.length === 1 ? names[0] : undefined;
}

/** "ZBA" for the Zoning Board of Appeals. */
export const initialsOf = (name: string): string =>
  keyOfBody(name)
    .replace(/(\w)\w* ?/g, '$1')
    .toUpperCase();

/** A name's key without the site's own name before it: on springfield.gov, the Springfield City Council is the City Council. */
function keyOnSite(name: string, host: string): string {
  const words = keyOfBody(name.replace(/^(?:city|town|village|borough|township) of /i, '')).split(' ');
  const isOwn = (word = ''): boolean => word.length >= SHORTEST_PLACE && host.includes(word) && !isCommonInNames(word);
  while (words.length > 2 && isOwn(words[0])) words.shift();
  return words.join(' ');
}

/**
 * One spelling for each body among the names that a page or a Source uses: the fullest that is not in capitals. The
 * commonest would change as a site grows. A short form ("ZBA", "HR Committee", "Council") joins the one name that it fits.
 */
export function bestSpellings(names: Iterable<string>, host = ''): Map<string, string> {
  const lowerCase = (name: string): number => name.replace(/\P{Ll}/gu, '').length;
  const ranked = [...new Set(names)].sort().sort((a, b) => lowerCase(b) - lowerCase(a) || b.length - a.length);
  const groups = [...Map.groupBy(ranked, (name) => keyOnSite(name, host)).values()];
  const byShortForm = Map.groupBy(
    groups.flatMap((group) => [...new Set(group.flatMap(shortFormsOf))].map((form) => ({ form, name: group[0] }))),
    ({ form }) => form,
  );
  const spellingOf = ([name = '']: string[]): string => {
    const [only, other] = byShortForm.get(keyOfBody(name)) ?? [];
    return (!other && only?.name) || name;
  };
  return new Map(groups.flatMap((group) => group.map((name) => [name, spellingOf(group)])));
}

/** The keys of a name's short forms. */
function shortFormsOf(name: string): string[] {
  const words = keyOfBody(name).split(' ');
  if (words.length < 2 || namesNoOne(name)) return [];
  const initials = initialsOf(name).toLowerCase();
  return [
    initials,
    `${initials} board`,
    ...(words.length > 2 ? [`${initials.slice(0, -1)} ${words.at(-1)}`] : []),
    ...(isGoverningBody(name) ? words.filter((word) => word === 'board' || word === 'council') : []),
  ].map(keyOfBody);
}

/** The nearest name. A bare "Committee" is not the board that the page is headed with, so it rules that out. */
export function bodyAmong(names: (string | undefined)[]): string | undefined {
  const [nearest, ...others] = names.filter((name) => name !== undefined);
  if (!nearest || !namesNoOne(nearest)) return nearest;
  return others.find((name) => !namesNoOne(name) && wordsOf(name).includes(wordsOf(nearest)));
}
