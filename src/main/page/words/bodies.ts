import { anyOf, onlyOneOf, wordsOf } from './lists.ts';

const BODIES = anyOf(
  '(?<!(?:job|bulletin|message|notice) )(?:select)?boards?|councils?|commissions?|commissioners|(?:sub)?committees?|cmte|trustees|supervisors|selectmen|aldermen|authority|task force',
  '[a-z]*(?:gemeinde|stadt|orts|bei|ortschafts)rat(?:e?s)?|kreistag(?:e?s)?|[a-z]*ausschuss(?:es)?|gremien|' +
    'gemeindevertretung|stadtverordnetenversammlung',
  'con[cs]ejo|junta|comision|comite|cabildo',
  'conseils?',
);
/** In Spanish and French the noun comes first, and what follows has no capitals. */
const FIRST_IN_NAME = /^(?:con[cs]ejo|junta|comision|comite|cabildo|conseil)$/;
const UNNAMED =
  /^(?:(?:full )?board|council|gremien|commission(?:er)?|(?:sub ?)?committee|cmte|trustee|authority|ausschuss|conseil)s?(?: and |$)/;
const JOINTS = onlyOneOf('of|and|the|on|for|', 'fur|und|der|des', 'de|del|la|y', 'du|et|d [a-z]+');
/** Said of meetings, and also found in names. */
const IN_NAMES_TOO = /^(?:public|emergency|joint|open|new)$/;
/** Words that point at a name or describe it, and are no part of it: "That Council", "No Planning Commission". */
const BEFORE_NAME = anyOf(
  'the|that|this|these|those|no|not|an?|our|your|my|its|their|each|every|any|all|some|both|other|another|which|what|when|how|who|' +
    'about|by|from|with|to|at|if|is|are|was|be|meet|contact|join|watch|attend|email|welcome|current|former|recent|latest|future|' +
    'featured|related|updated|proposed|scheduled|selected|elected|appointed|agreed|resolved|postponed|called',
  'kein|keine|dieser|unser|uber',
  'este|esta|nuestro|sobre',
  'ce|cette|notre|votre|prochain|dernier',
);
const OF_A_PLACE =
  'city|town|township|village|borough|parish|county|district|community|common|municipal|tribal|shire|regional';
const GOVERNING = onlyOneOf(
  `(?:full )?(?:board|council|commission)|(?:[a-z]+ ){0,3}(?:${OF_A_PLACE}) (?:board|council)|` +
    'board of (?:directors|trustees|supervisors|(?:county )?commissioners|governors|regents|selectmen|aldermen)',
  'gemeinderat|stadtrat',
  'concejo municipal',
  'conseil municipal',
);
/** One word and a noun that many words may come before. */
const LOOSE_NAME = new RegExp(
  `^(?!(?:${OF_A_PLACE}|planning|zoning|school|library|parks?|advisory|executive|select|ethics|governing) )[a-z]+ (?:board|council)s?$`,
);
/** Boards of zoning appeals, which many pages never spell out. */
export const WELL_KNOWN_INITIALS = /^(?:ZBA|BZA|ZHB)$/;
const PLACES = anyOf('room|chambers', '[a-z]*saal', 'salon', 'salle');

/** A stem of each, as it is written. It is far quicker to rule a text out by. */
const BODY_STEM =
  /board|council|comm?i|cmte|trustees|supervisors|[tr]men|authority|task|[edtis]rat|kreistag|ausschuss|gremien|vertretung|verordneten|con[cs]e|junta|cabildo/i;

export const mayNameBody = (text: string): boolean => BODY_STEM.test(text);
export const namesBody = (text: string): boolean => mayNameBody(text) && BODIES.test(wordsOf(text));
/** What stays of a body's name through case, plurals, commas and "&". */
export const keyOfBody = (name: string): string =>
  wordsOf(name)
    .replace('cmte', 'committee')
    .replace(/^full /, '')
    .split(' ')
    .filter((word) => !JOINTS.test(word))
    .map((word) => word.replace(/s$/, ''))
    .join(' ');
export const beginsBodyName = (word: string): boolean => FIRST_IN_NAME.test(wordsOf(word));
/** "Board" alone does not say which. */
export const namesNoOne = (name: string): boolean => UNNAMED.test(wordsOf(name.replace('&', 'and')));
export const precedesName = (word: string): boolean => BEFORE_NAME.test(wordsOf(word)) && !word.includes('-');
/** The chief body of a place or a society, which its site also calls just "Council" or "Board". */
export const isGoverningBody = (name: string): boolean => GOVERNING.test(wordsOf(name));
/** A name that needs no second use to be believed. */
export const isPlainBodyName = (name: string): boolean => !LOOSE_NAME.test(wordsOf(name));
export const isCommonInNames = (word: string): boolean => OF_A_PLACE.split('|').includes(word);
export const joinsWords = (word: string): boolean => JOINTS.test(wordsOf(word));
export const mayBeInName = (word: string): boolean => IN_NAMES_TOO.test(wordsOf(word));
export const namesPlace = (text: string): boolean => PLACES.test(wordsOf(text));
