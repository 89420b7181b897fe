import type { RecordKind } from '../../../shared/model/address.ts';
import { anyOf, wordsOf } from './lists.ts';

/** A budget committee's papers are no budgets. */
const NOT_A_BODY =
  '(?! (?:and )?(?:[a-z]+ )?(?:(?:sub)?committee|commission|comm?\\b|cmte|meeting|mtg|hearing|workshop))';

/** Where a text names several kinds, the first here wins: a "budget hearing notice" is a notice. */
const KINDS: [RecordKind, RegExp][] = [
  [
    'recording',
    anyOf(
      'videos?|audio|recordings?|recorded meeting|webcasts?',
      'aufzeichnung(?:en)?',
      'grabacion(?:es)?',
      'enregistrements?',
    ),
  ],
  [
    'packet',
    anyOf(
      'packets?|pkt|(?:agenda|board|council|meeting|cmte?) (?:pack|package|book|papers)',
      'sitzungsmappe',
      'paquete',
      'dossier de seance',
    ),
  ],
  [
    'minutes',
    anyOf(
      '[a-z]*minutes[a-z]*|(?:meeting|mtg) notes|mins|min(?= \\d)|minute books?',
      '(?:[a-z]*(?:sitzungs|rats?|ausschuss|versammlungs)|ergebnis|beschluss|kurz|wort|plenar)?protokolle?|[a-z]*niederschrift(?:en)?',
      'actas?(?:pleno)?|minutas?',
      'proces verba(?:l|ux)|comptes? rendus?|^pv$|pv(?= \\d)|(?:pv|cr)(?= (?:du|de|cm|conseil|seance|reunion)\\b)',
    ),
  ],
  [
    'agenda',
    anyOf(
      '[a-z]*agenda[a-z]*(?! items?\\b| reports?\\b)|agd',
      'tagesordnung(?:en)?|traktanden(?:liste)?',
      'orden(?:es)? del dia',
      'ordres? du jour|odj',
    ),
  ],
  [
    'notice',
    anyOf(
      'notices?(?:of)?',
      'bekanntmachung(?:en)?|einladung(?:en)?',
      'avisos?|convocatorias?|edictos?',
      'avis publics?|convocations?',
    ),
  ],
  [
    'resolution',
    anyOf(
      `resolutions?|ordinances?(?<!budget .{0,40})${NOT_A_BODY}|ord(?= \\d)`,
      'beschluss|beschlu(?:ss|ß)e?|beschluesse',
      'resolucion(?:es)?|acuerdos?|ordenanzas?',
      'deliberations?',
    ),
  ],
  ['opinion', anyOf('opinions?', 'urteile?', 'sentencias?|dictamen(?:es)?', 'arrets?|jugements?')],
  [
    'budget',
    anyOf(`budgets?${NOT_A_BODY}`, 'haushalt(?:e|splan|splaene|splane|ssatzung)?', 'presupuestos?', 'budgetaires?'),
  ],
  [
    'report',
    anyOf(`reports?|audits?${NOT_A_BODY}|acfr|cafr|financial statements?`, '[a-z]*berichte?', 'informes?', 'rapports?'),
  ],
];

/** The kinds of record that a text names, the most telling first. */
export function kindsIn(text: string): RecordKind[] {
  const words = wordsOf(text);
  return KINDS.filter(([, pattern]) => pattern.test(words)).map(([kind]) => kind);
}

const chiefOf = (kinds: RecordKind[]): RecordKind | undefined =>
  kinds.includes('agenda') && kinds.includes('minutes') ? undefined : kinds[0];

/** The kind of record that a title or label names. "Agendas and minutes" names none, since it may be either. */
export const kindIn = (text: string | null | undefined): RecordKind | undefined => chiefOf(kindsIn(text ?? ''));

/** The kind of a file that people read: a "video conference agenda" is no recording. */
export const chiefDocumentKind = (kinds: RecordKind[]): RecordKind | undefined =>
  chiefOf(kinds[0] === 'recording' ? kinds.slice(1) : kinds);

/** As `kindIn`, for a file that people read. */
export const documentKindIn = (text: string): RecordKind | undefined => chiefDocumentKind(kindsIn(text));

export const isMeetingPaper = (kind: RecordKind | undefined): boolean =>
  kind === 'agenda' || kind === 'minutes' || kind === 'packet';
