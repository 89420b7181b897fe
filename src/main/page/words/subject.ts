import { MONTHS, WEEKDAYS } from './calendar.ts';
import { anyOf, wordsOf } from './lists.ts';
import { ARCHIVE } from './navigation.ts';
import { MEETINGS } from './topics.ts';

/** Words that a link to a record may have and still say nothing of what the record is. */
const FILLER = anyOf(
  'the|of|for|and|to|at|in|on|view|download|open|read|click|here|more|details?|link|file|pdf|docx?|html|[km]b|am|pm|[apm]|' +
    'st|nd|rd|th|regular|special|annual|public|joint|virtual|emergency|closed|draft|final|(?:un)?(?:approved|signed|confirmed|official)|adopted|revised|amended|' +
    'cancell?ed|rescheduled|upcoming|fy|years?|pre|before|present|all|see|next|last|materials?|documents?|sessions?|icon|opens|new|window|tab',
  'der|des|die|vom|am|zur|und|uhr|herunterladen|hier|klicken|offentlichen?|ordentlichen?|jahre?',
  'de|del|la|el|y|ver|descargar|aqui|clic|(?:extra)?ordinarias?|(?:extra)?ordinarios?|anos?',
  'du|le|les|et|er|voir|telecharger|ici|clique[rz]|(?:extra)?ordinaire|annees?',
);

const MONTH_NAMES = new RegExp(`\\b(?:${MONTHS.flat().join('|')})\\b`);
const EMPTY_WORDS = new RegExp(
  [FILLER, WEEKDAYS, MONTH_NAMES, MEETINGS, ARCHIVE, /\d+/].map(({ source }) => source).join('|'),
  'g',
);

/** What a text says besides when, and that it is of a meeting: nothing, for "Regular meeting of 4 March (PDF)". */
export const subjectOf = (text: string): string => wordsOf(text).replace(EMPTY_WORDS, '').replace(/ +/g, ' ').trim();
