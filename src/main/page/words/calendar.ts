import { anyOf, onlyOneOf, wordsOf } from './lists.ts';

/** Words that make the date after them the day on which a file was changed. */
const CHANGE = anyOf(
  'updated?|last change|modified|revised|amended|corrected|edited|reposted|upload(?:ed)?',
  'aktualisiert|geandert|anderungsdatum',
  'actualizad[oa]|modificad[oa]',
  'mise? a jour|modifiee?',
);
/** Words that make it any other day that is not the record's. */
const NOT_ITS_DAY = anyOf(
  'post(?:ed|ing)|published|rev|added|created|approved|due|deadline|expires|until|effective|submi(?:ssion|ttal)|' +
    'rescheduled from',
  'stand|veroffentlicht',
  'publicado',
  'publie|affiche',
);
const OTHER_DAY = new RegExp(`(?:${CHANGE.source}|${NOT_ITS_DAY.source})`);
const justBefore = ({ source }: RegExp): RegExp => new RegExp(`${source}(?: (?:on|at|at the|as of|am|el|le))?$`);
const [BEFORE_CHANGE, BEFORE_OTHER_DAY] = [justBefore(CHANGE), justBefore(OTHER_DAY)];
const MEETING_DAY = onlyOneOf(
  '(?:meeting|hearing|session|mtg) date(?: (?:and )?time)?|date of (?:the )?(?:meeting|hearing|session)',
  'sitzungs(?:datum|tag|termin)|(?:datum|tag) der sitzung',
  'fecha de (?:la )?(?:sesion|reunion)|fecha del pleno',
  'date de (?:la )?(?:seance|reunion)',
);
const NUMBERED = anyOf(
  'no|number|res|resolution|ord|ordinance|case|section|chapter|article',
  'nr|beschluss',
  'n|num|resolucion|ordenanza',
  'deliberation|arrete',
);
const BEFORE_NUMBER = new RegExp(`${NUMBERED.source}$`);
/** Parts of a paper, which have numbers and no days. They match text as it is written. */
export const NUMBERED_PARTS =
  'item|attachment|appendix|annexe?|exhibit|enclosure|part|page|version|room|suite|form|no|nr|top|anlage|anexo|punto|point';
const MOVED = anyOf(
  '(?:rescheduled|moved|postponed|changed) (?:to|for)',
  '(?:verschoben|verlegt) auf',
  'aplazad[ao] al',
  'reportee? au',
);
const AFTER_MOVED_DAY = new RegExp(`^(?:[a-z]+ ){0,3}${MOVED.source}`);
const FISCAL = anyOf('fy|fiscal', 'wirtschaftsjahr', 'ejercicio', 'exercice');

export const introducesNumber = (text: string): boolean => BEFORE_NUMBER.test(wordsOf(text));
/** Whether a text puts the day before it off to another. */
export const movesDay = (text: string): boolean => AFTER_MOVED_DAY.test(wordsOf(text));
export const namesFiscalYear = (text: string): boolean => FISCAL.test(wordsOf(text));
export const namesMeetingDay = (text: string): boolean => MEETING_DAY.test(wordsOf(text));
export const namesOtherDay = (text: string): boolean => OTHER_DAY.test(wordsOf(text));
export const namesChange = (text: string): boolean => CHANGE.test(wordsOf(text));
export const introducesChange = (text: string): boolean => BEFORE_CHANGE.test(wordsOf(text));
export const introducesOtherDay = (text: string): boolean => BEFORE_OTHER_DAY.test(wordsOf(text));

/** Each month's names and their usual short forms. */
export const MONTHS = [
  'january jan januar jänner enero ene janvier janv',
  'february feb februar febrero février fevrier févr fevr fév fev',
  'march mar märz maerz marz mär mrz marzo mars',
  'april apr abril abr avril avr',
  'may mai mayo',
  'june jun juni junio juin',
  'july jul juli julio juillet juil',
  'august aug agosto ago août aout',
  'september sept sep septiembre setiembre septembre',
  'october oct oktober okt octubre octobre',
  'november nov noviembre novembre',
  'december dec dezember dez diciembre dic décembre decembre déc',
].map((names) => names.split(' '));

export const WEEKDAYS = anyOf(
  '(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?',
  '(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch',
  'lunes|martes|miercoles|jueves|viernes|sabado|domingo',
  '(?:lun|mar|mercre|jeu|vendre|same)di|dimanche',
);
