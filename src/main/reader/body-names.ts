import {
  beginsBodyName,
  joinsWords,
  keyOfBody,
  kindsIn,
  mayBeInName,
  namesBody,
  namesNoOne,
  namesPlace,
  subjectOf,
  wordsOf,
} from '../page/words.ts';

const LONGEST_TEXT = 160;
const MOST_WORDS = 9;
/** A comma or hyphen may lie within a name: "Audit, Finance and Investment Committee", "Bau- und Umweltausschuss". */
const CLAUSE_END = /[:;|()[\]–—_*]|,(?![^\d:;|(]*(?: and| &| und) )| [-/]|- (?!und )|\.$/i;
/** "Sitzung des Bauausschusses" is of the Bauausschuss. */
const GENITIVE = /(?<=ausschuss|rat|tag)e?s$/;

/** Dates, kinds of record and words such as "regular meeting" are no part of a name. */
function belongsInName(word: string, next = ''): boolean {
  if (joinsWords(word)) return true;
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
  const start = phrase.slice(0, first).findLastIndex((word) => /^the$/i.test(word)) + 1;
  const goesOn =
    isNounFirst || (last + 1 < phrase.length && joinsWords(phrase[last + 1] ?? '') && !phrase[last]?.endsWith(','));
  const words = phrase.slice(start, goesOn ? undefined : last + 1);
  const isCapitalised = words.every((word) => joinsWords(word) || /^\p{Lu}/u.test(word));
  const isList = words.slice(0, -1).some((word) => word.endsWith(',') && namesBody(word));
  if (words.length > MOST_WORDS || isList || !(isNounFirst || isCapitalised)) return undefined;
  return words.join(' ').replace(/[.,]$/, '').replace(GENITIVE, '');
}

/** The board, council or committee that a label or heading names, as it is written there. */
export function bodyIn(text: string): string | undefined {
  if (text.length > LONGEST_TEXT || !namesBody(text) || namesPlace(text)) return undefined;
  // "Commission-Cancelled" is two words, and "Ad-Hoc" is one.
  const spaced = text.replace(/-(\p{L}{3,})/gu, (whole, word: string) => (belongsInName(word) ? whole : ` ${word}`));
  const names = spaced
    .split(CLAUSE_END)
    .flatMap(phrasesIn)
    .flatMap((phrase) => nameIn(phrase) ?? []);
  return names.length === 1 ? names[0] : undefined;
}

/** Of one name's spellings, the fullest that is not in capitals. The commonest would change as a page grows. */
export function bestSpellings(names: string[]): Map<string, string> {
  const lowerCase = (name: string): number => name.replace(/\P{Ll}/gu, '').length;
  const ranked = [...new Set(names)].sort().sort((a, b) => lowerCase(b) - lowerCase(a) || b.length - a.length);
  const groups = [...Map.groupBy(ranked, keyOfBody).values()];
  return new Map(groups.flatMap((group) => group.map((name) => [name, group[0] ?? name])));
}

/** The nearest name. A bare "Committee" is not the board that the page is headed with, so it rules that out. */
export function bodyAmong(names: (string | undefined)[]): string | undefined {
  const [nearest, ...others] = names.filter((name) => name !== undefined);
  if (!nearest || !namesNoOne(nearest)) return nearest;
  return others.find((name) => !namesNoOne(name) && wordsOf(name).includes(wordsOf(nearest)));
}
