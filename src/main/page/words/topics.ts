import { namesBody } from './bodies.ts';
import { kindsIn } from './kinds.ts';
import { anyOf, wordsOf } from './lists.ts';

export const MEETINGS = anyOf(
  '(?:meeting|[a-z]*meetings)(?! rooms?| spaces?)|hearings?(?! (?:and vision|aids?|loss|screenings?|tests?))|mtgs?|' +
    '(?<=(?:regular|special|work|executive|closed|open|study|joint|council|board|committee|commission|plenary) )(?:session|workshop|retreat)s?',
  '[a-z]*sitzung(?:en|stermine|skalender)?',
  'sesion(?:es)?|plenos?|reunion(?:es)?',
  'seances?|reunions?',
);
/** Records that are titled by their matter, so that only the heading over them says what they are. */
const OTHER_RECORDS = anyOf(
  'ordinances?|financial statements?|(?:executive|administrative) orders?|proclamations?|proceedings|transcripts?|decisions|' +
    '(?:public|legal) notices|resolutions|opinions',
  'amtsblatt|amtsblatter|[a-z]*satzung(?:en)?|bekanntmachungen',
  'ordenanzas?|decretos?|boletin(?:es)? oficial(?:es)?|edictos',
  'arretes?|actes administratifs|avis publics|deliberations',
);
const LIBRARIES = anyOf(
  'public records|documents|document (?:center|centre|library)|transparency',
  'ratsinfo[a-z]*|burgerinfo[a-z]*|dokumente',
  'transparencia|documentos',
  'publications',
);
const NOT_RECORDS = anyOf(
  'forms?|applications?|brochures?|fl[iy]ers?|menus?|maps?|guides?|handbooks?|checklists?|posters?|permits?|waivers?|' +
    'registration|instructions?|worksheets?|fact ?sheets?|faqs?|templates?|newsletters?|how to|report an?|privacy|samples?|rev \\d+',
  '[a-z]*formulare?|[a-z]*antrag|antrage|[a-z]*broschuren?|merkblatt|merkblatter|speiseplan|anmeldung',
  'formularios?|formatos?|bases|solicitud(?:es)?|folletos?|impresos?|guias?|instancias?',
  'formulaires?|demandes?|depliants?|plaquettes?|cerfa|inscriptions?|notices? (?:explicative|descriptive|de|d)',
);

const ATTACHMENTS = anyOf(
  'presentations?|slides|powerpoint|letters?|memos?|exhibits?|attachments?|appendix|handouts?|transcripts?|items?|' +
    'summary|comments?|schedule|calendar|dates|cancell?ation',
  'anlagen?|anhang|prasentation|[a-z]*vorlagen?',
  'anexos?|presentacion|carta',
  'annexes?|synthese|diaporama|courrier',
);

export const namesAttachment = (text: string): boolean => ATTACHMENTS.test(wordsOf(text));
export const namesMeeting = (text: string): boolean => MEETINGS.test(wordsOf(text));
export const namesOtherRecords = (text: string): boolean => OTHER_RECORDS.test(wordsOf(text));
/** Forms, brochures and the like: files that a site offers, and that record nothing. */
export const namesHandout = (text: string): boolean => NOT_RECORDS.test(wordsOf(text));

export const TOPIC = {
  none: 0,
  /** A body, or documents at large. */
  library: 1,
  /** Meetings, or some kind of record. */
  records: 2,
  /** Agendas or minutes. */
  papers: 3,
} as const;

/** How close some words come to naming records. */
export function topicScore(text: string): (typeof TOPIC)[keyof typeof TOPIC] {
  const kinds = kindsIn(text).filter((kind) => kind !== 'recording');
  if (kinds.includes('agenda') || kinds.includes('minutes')) return TOPIC.papers;
  if (namesHandout(text)) return TOPIC.none;
  if (kinds.length || namesMeeting(text) || namesOtherRecords(text)) return TOPIC.records;
  return namesBody(text) || LIBRARIES.test(wordsOf(text)) ? TOPIC.library : TOPIC.none;
}

/**
 * What a site calls a whole collection of records, the most telling first. "Notices" is one, and "Notice of sale" is not.
 * These match text as it is written, so that a page's source can rule them all out before it is parsed.
 * None has a group, so each splits at its bars.
 */
export const COLLECTIONS = [
  /\bagendas?\b|tagesordnungen|ratsinfo|rgerinfo|rdenes del d|ordres du jour/i,
  /\bminutes\b|protokolle|niederschriften|\bactas\b|\bminutas\b|s.verbaux|comptes.rendus/i,
  /\bbudgets?\b|financial statements|\bhaushalt\b|haushaltspl|\bpresupuestos?\b/i,
  /\bmeetings\b|\bhearings\b|meeting materials|meeting archive|sitzungen|\bsesiones\b|\bplenos\b|ances du conseil/i,
  /\bnotices\b|\bresolutions\b|\bordinances\b|\bopinions\b|\breports\b|\baudits\b|bekanntmachungen|amtsbl|\bbeschl|\bedictos\b|\bresoluciones\b|\bordenanzas\b|rations du conseil|lib.rations|avis publics/i,
  /\bdocuments\b|document cent|document library|archive cent|public records|\bdokumente\b|\bdocumentos\b|actes administratifs/i,
];
/** Longer words are a headline. */
const LONGEST_NAME = 60;
/** "Ten minutes with the mayor", "Agenda for May 4, 2024", "Request public records", "Subscribe to agendas". */
const NO_COLLECTION = anyOf(
  '(?:\\d{1,3}|five|ten) minutes|\\d{1,2} (?:\\d{1,2} \\d\\d|\\d{4})|policy|copyright|requests?|subscribe|sign up|notify|submit|watch',
  'abonnieren|beantragen',
  'suscribirse|solicitar|agenda (?:cultural|de eventos)',
  'abonner|agenda (?:culturel|des evenements)',
);

/** The collections of records that a link's words name, as places in `COLLECTIONS`. */
export function collectionsIn(text: string): number[] {
  const named = text.length > LONGEST_NAME ? [] : COLLECTIONS.flatMap((pattern, at) => (pattern.test(text) ? at : []));
  return named.length && (NO_COLLECTION.test(wordsOf(text)) || namesHandout(text)) ? [] : named;
}
