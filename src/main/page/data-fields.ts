import type { RecordKind } from '../../shared/model/address.ts';
import { plainText } from './html.ts';
import { documentKindIn } from './words.ts';

// What the keys of an object in a page's data say of its values.

/** `agendaDocumentURL` as "agenda document url". */
const wordsOfKey = (key: string): string =>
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
const DAY_KEY = /(?:date|datum|fecha)(?:time)?\b|^(?:day|when|held|starts?|data)\b/;
const MEETING_KEY = /meeting|event|start|held/;
const CHANGE_KEY = /modif|updat|chang/;
const OTHER_DAY_KEY = /creat|publi|upload|posted|added|expir|\bend|\bdue|clos|approv|candidate/;
const LONGEST_TEXT = 300;
const LONGEST_LABEL = 80;
const ONLY_A_DAY = /^(?:\d{1,4}[/.-]\d\d?[/.-]\d{2,4}|\p{L}{3,9}\.? \d\d?, \d{4}|\d\d? \p{L}{3,9} \d{4})$/u;
const MILLISECONDS = /^(?:\/Date\()?(\d{12,13})(?:\)\/)?$/;
/** In UTC these hours are the evening before in the Americas, so they do not say which day it is on the site. */
const SMALL_HOURS = /T(?!00:00)0[0-3]:[\d:.]+(?:Z|\+00:?00)$/;

type Role = 'title' | 'group' | 'date' | 'modified' | 'other-day';

export interface Key {
  words: string;
  role?: Role;
  /** The kind of record that it names, as `agendaUrl` does. */
  kind?: RecordKind;
  /** Lower wins, among keys of one role. */
  rank: number;
}

export function readKey(key: string): Key {
  const words = wordsOfKey(key.slice(0, LONGEST_TEXT));
  const rank = TITLE_KEYS.findIndex((pattern) => pattern.test(words));
  if (rank >= 0) return { words, role: 'title', rank };
  if (GROUP_KEY.test(words)) return { words, role: 'group', rank: 0 };
  if (CHANGE_KEY.test(words)) return { words, role: 'modified', rank: 0 };
  if (OTHER_DAY_KEY.test(words)) return { words, role: 'other-day', rank: 0, kind: documentKindIn(words) };
  const isDay = DAY_KEY.test(words);
  return {
    words,
    role: isDay ? 'date' : undefined,
    rank: MEETING_KEY.test(words) ? 0 : 1,
    kind: documentKindIn(words),
  };
}

/** What an object says of itself. */
export interface Fields {
  title?: string;
  date?: string;
  modified?: string;
  /** Its board, category or type. */
  groups: string[];
}

/** A content system may wrap a text, as `{ rendered }` or `{ name }`, and may count a time in milliseconds. */
function textIn(value: unknown): string | undefined {
  const inner =
    value && typeof value === 'object' ? (Reflect.get(value, 'rendered') ?? Reflect.get(value, 'name')) : value;
  const text = typeof inner === 'number' ? String(inner) : inner;
  if (typeof text !== 'string' || text.length > LONGEST_TEXT) return undefined;
  const milliseconds = MILLISECONDS.exec(text)?.[1];
  return milliseconds ? new Date(Number(milliseconds)).toISOString() : plainText(text)?.trim();
}

export function fieldsIn(entries: [Key, unknown][]): Fields {
  const textsOf = (wanted: Role): string[] =>
    entries
      .filter(([{ role }]) => role === wanted)
      .sort(([a], [b]) => a.rank - b.rank)
      .flatMap(([, value]) => textIn(value) || []);
  const dayOf = (role: Role): string | undefined => textsOf(role).find((text) => /\d/.test(text));
  // A key may be cut short, or in any language. Its value may still be plainly a day or a kind of record.
  const unnamed = entries.flatMap(([{ role }, value]) =>
    !role && typeof value === 'string' && value.length <= LONGEST_LABEL ? value : [],
  );
  const days = unnamed.filter((text) => ONLY_A_DAY.test(text));
  const date = dayOf('date') ?? (days.length === 1 ? days[0] : undefined);
  return {
    title: textsOf('title')[0] ?? unnamed.find((text) => /^\p{Lu}[^/_]*$/u.test(text) && documentKindIn(text)),
    date: date && !SMALL_HOURS.test(date) ? date : undefined,
    modified: dayOf('modified'),
    groups: textsOf('group'),
  };
}
