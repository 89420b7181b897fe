import type { MeetingStatus } from '../../../shared/model/address.ts';
import { anyOf, wordsOf } from './lists.ts';
import { subjectOf } from './subject.ts';

const CANCELLED = anyOf(
  'cancell?ed|cancell?ations?|postponed|no quorum|lack of (?:a )?quorum|not held|no (?:[a-z]+ ){0,3}(?:meeting|mtg)(?! minutes| notes| agenda| packet| video| recording| materials)',
  'abgesagt|entfallt|fallt aus',
  'cancelad[ao]|suspendid[ao]|aplazad[ao]',
  'annulee?|reportee',
);
const SPECIAL = anyOf(
  'special(?: called)?|emergency',
  'sonder(?=sitzung)|sondersitzung|ausserordentliche|außerordentliche',
  'extraordinari[ao]',
  'extraordinaire',
);
/** A status is said of a meeting, or stands alone. "Special use permit" and "Cancellation of lease" have none. */
const OF_A_MEETING = anyOf(
  '(?:special|emergency|cancell?ed|postponed|no) (?:(?!use|service|education|district|events?|management|services|and )[a-z]+ ){0,4}(?:meeting|mtg|session)|' +
    '(?:special|emergency|cancell?ed) (?:board|council|commission)|' +
    '(?:meeting|mtg|session|hearing|board|council|commission|committee) (?:is |was |has been |0 )*(?:cancell?ed|cancell?ation|postponed)|cancell?ed (?:due|for|because)',
  'sitzung (?:[a-z0]+ ){0,4}(?:abgesagt|entfallt)|sondersitzung|ordentliche sitzung',
  '(?:sesion|pleno) (?:extraordinari|cancelad|suspendid)[ao]',
  '(?:seance|reunion|conseil|municipal) (?:extraordinaire|annulee?)',
);
const MIXED = /\b(?:regular (?:and|or) special|special (?:and|or) regular|if|unless|may be|not cancell?ed)\b/;
/** Words of a schedule's row that name no matter. */
const ROW_WORDS = new RegExp(
  anyOf(
    'agendas?|minutes|packets?|notices?|video|audio|recording|schedules?|calendar|dates?|time|noon|tb[ad]|n|no|not|none|yet|available|' +
      'pending|follow|come|posted|coming|soon|tentative|monthly|quarterly|general|business|full|work|study|workshop|retreat|executive|organizational|agm|' +
      'will|be|held|is|was|has|been|our|scheduled|from|o clock|[ecmp][sd]?t|due|if|as|needed|required|info(?:rmation)?',
    'tagesordnung|protokoll|termine?|nachste|um',
    'orden|dia|acta|proxima|las|horas?',
    'ordre|jour|prochaine?|h',
  ).source,
  'g',
);
const VENUE = anyOf(
  'hall|room|chambers?|library|cent(?:er|re)|building|offices?|school|courthouse|pavilion|street|avenue|ave|road|rd|floor|' +
    'zoom|teams|webex|online|remote|hybrid|in person|teleconference',
  '[a-z]*saal|rathaus',
  'salon|ayuntamiento',
  'salle|mairie',
);
const VENUE_AT_END = new RegExp(`${VENUE.source}(?: [a-z]| \\d+)*$`);
const EVENTS = anyOf('events?|calendar', 'veranstaltungen', 'eventos', 'evenements');
const NEWS = anyOf('news|blog|press|announcements?', 'aktuelles|nachrichten', 'noticias', 'actualites');

/** A page's source holds one of these if it lists meetings. */
export const MAY_NAME_MEETINGS = 'meeting agenda minutes sitzung sesion sesión pleno séance réunion'
  .split(' ')
  .map((stem) => new RegExp(stem, 'i'));

/** What a text says besides when, a meeting's papers and its status: nothing, for "Cancelled (no quorum)". */
export const restOf = (text: string): string =>
  subjectOf(
    wordsOf(text).replace(CANCELLED, ' ').replace(CANCELLED, ' ').replace(SPECIAL, ' ').replace(ROW_WORDS, ' '),
  );

/** What a text says of its meeting. */
export function meetingStatusIn(text: string): MeetingStatus | undefined {
  const words = wordsOf(text);
  const isCancelled = CANCELLED.test(words);
  if ((!isCancelled && !SPECIAL.test(words)) || MIXED.test(words)) return undefined;
  const says = (status: RegExp): boolean =>
    status.test(OF_A_MEETING.exec(words)?.[0] ?? '') ||
    text.split(/[,;:|()*–—]| - /).some((clause) => status.test(wordsOf(clause)) && !restOf(clause));
  if (isCancelled && (OF_A_MEETING.test(words) || says(CANCELLED))) return 'cancelled';
  return says(SPECIAL) ? 'special' : undefined;
}

/** "Town Hall" is a place to meet. "Library book sale" is not. */
export const namesVenue = (text: string): boolean => VENUE_AT_END.test(wordsOf(text));
export const namesEvents = (text: string): boolean => EVENTS.test(wordsOf(text));
export const namesNews = (text: string): boolean => NEWS.test(wordsOf(text));
