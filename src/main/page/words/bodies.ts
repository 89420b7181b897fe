import { anyOf, onlyOneOf, wordsOf } from './lists.ts';

const BODIES = anyOf(
  '(?<!(?:job|bulletin|message|notice) )(?:select)?boards?|councils?|commissions?|commissioners|(?:sub)?committees?|cmte|trustees|supervisors|authority|task force',
  '[a-z]*(?:gemeinde|stadt|orts|bei|ortschafts)rat(?:e?s)?|kreistag(?:e?s)?|[a-z]*ausschuss(?:es)?|gremien|' +
    'gemeindevertretung|stadtverordnetenversammlung',
  'con[cs]ejo|junta|comision|comite|cabildo',
  'conseils?',
);
/** Stems of the same, by which a page's source rules them out before it is parsed. */
export const BODY_NAMES =
  'board council commis commit trustees supervisors gemeinde stadtrat stadtverord kreistag concejo consejo junta cabildo conseil'
    .split(' ')
    .map((stem) => new RegExp(stem, 'i'));
/** In Spanish and French the noun comes first, and what follows has no capitals. */
const FIRST_IN_NAME = /^(?:con[cs]ejo|junta|comision|comite|cabildo|conseil)$/;
const UNNAMED =
  /^(?:(?:full )?board|council|gremien|commission(?:er)?|(?:sub ?)?committee|cmte|trustee|authority|ausschuss|conseil)s?(?: and |$)/;
const JOINTS = onlyOneOf('of|and|the|on|for|', 'fur|und|der|des', 'de|del|la|y', 'du|et|d [a-z]+');
/** Said of meetings, and also found in names. */
const IN_NAMES_TOO = /^(?:public|emergency|joint|open|new)$/;
const COMMITTEES = anyOf(
  '(?:sub)?committees?|cmte|task force',
  '[a-z]*ausschuss(?:es)?',
  'comision|comite',
  'commission(?= [a-z])',
);
const PLACES = anyOf('room|chambers', '[a-z]*saal', 'salon', 'salle');

export const namesBody = (text: string): boolean => BODIES.test(wordsOf(text));
/** A body that is part of a greater one. */
export const namesCommittee = (text: string): boolean => COMMITTEES.test(wordsOf(text));
/** What stays of a body's name through case, plurals, commas and "&". */
export const keyOfBody = (name: string): string =>
  wordsOf(name)
    .replace('cmte', 'committee')
    .split(' ')
    .filter((word) => !JOINTS.test(word))
    .map((word) => word.replace(/s$/, ''))
    .join(' ');
export const beginsBodyName = (word: string): boolean => FIRST_IN_NAME.test(wordsOf(word));
/** "Board" alone does not say which. */
export const namesNoOne = (name: string): boolean => UNNAMED.test(wordsOf(name.replace('&', 'and')));
export const joinsWords = (word: string): boolean => JOINTS.test(wordsOf(word));
export const mayBeInName = (word: string): boolean => IN_NAMES_TOO.test(wordsOf(word));
export const namesPlace = (text: string): boolean => PLACES.test(wordsOf(text));
