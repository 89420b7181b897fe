import { plainText } from './html.ts';

// What the keys of an object in a page's data say of its values.

/** `agendaDocumentURL` as "agenda document url". */
export const wordsOfKey = (key: string): string =>
  key
    .replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, ' ')
    .toLowerCase()
    .trim();

/** The likeliest first. */
const TITLE_KEYS = [
  /^(?:(?:file|doc|document|post|link|meeting|event|item) ?)?(?:title|titel|titre|titulo)$/,
  /^(?:(?:display|doc|document|folder|meeting|event|item) ?)?(?:name|label|nom|nombre|nome)$/,
  /^(?:file ?name|heading|caption|subject|(?:link )?text|meeting|summary|description)$/,
];
const GROUP_KEY =
  /^(?:(?:meeting|doc|document|file) )?(?:body|board|committee|category|type|kind|folder|group|year)(?: name)?$/;
const DAY_KEY = /(?:date|datum|fecha)\b|^(?:day|when|held|starts?|data)\b/;
const MEETING_KEY = /meeting|event|start|held/;
const CHANGE_KEY = /modif|updat|chang/;
const OTHER_DAY_KEY = /creat|publi|upload|post|add|expir|\bend|\bdue|clos|approv/;
const LONGEST_TEXT = 300;
/** In UTC these hours are the evening before in the Americas, so they do not say which day it is on the site. */
const SMALL_HOURS = /T(?!00:00)0[0-3]:[\d:.]+(?:Z|\+00:?00)$/;

export type Role = 'title' | 'group' | 'date' | 'modified';

export interface Key {
  words: string;
  role?: Role;
  /** Lower wins, among keys of one role. */
  rank: number;
}

export function readKey(key: string): Key {
  const words = wordsOfKey(key.slice(0, LONGEST_TEXT));
  const rank = TITLE_KEYS.findIndex((pattern) => pattern.test(words));
  if (rank >= 0) return { words, role: 'title', rank };
  if (GROUP_KEY.test(words)) return { words, role: 'group', rank: 0 };
  if (CHANGE_KEY.test(words)) return { words, role: 'modified', rank: 0 };
  const isDay = DAY_KEY.test(words) && !OTHER_DAY_KEY.test(words);
  return { words, role: isDay ? 'date' : undefined, rank: MEETING_KEY.test(words) ? 0 : 1 };
}

/** What an object says of itself. */
export interface Fields {
  title?: string;
  date?: string;
  modified?: string;
  /** Its board, category or type. */
  groups: string[];
}

/** A content system may wrap a text, as `{ rendered }` or `{ name }`. */
function textIn(value: unknown): string | undefined {
  const wrapped =
    value && typeof value === 'object' ? (Reflect.get(value, 'rendered') ?? Reflect.get(value, 'name')) : value;
  const text = typeof wrapped === 'number' && wrapped < 10_000 ? String(wrapped) : wrapped;
  return typeof text === 'string' && text.length <= LONGEST_TEXT ? plainText(text)?.trim() : undefined;
}

export function fieldsIn(entries: [Key, unknown][]): Fields {
  const textsOf = (wanted: Role): string[] =>
    entries
      .filter(([{ role }]) => role === wanted)
      .sort(([a], [b]) => a.rank - b.rank)
      .flatMap(([, value]) => textIn(value) || []);
  const dayOf = (role: Role): string | undefined => textsOf(role).find((text) => /\d/.test(text));
  const date = dayOf('date');
  return {
    title: textsOf('title')[0],
    date: date && !SMALL_HOURS.test(date) ? date : undefined,
    modified: dayOf('modified'),
    groups: textsOf('group'),
  };
}
