// How a record becomes the words of the index, and a query an expression over them. Each filter's value is a word too,
// a tag, so that the index alone answers a filtered search.
import { hash } from 'node:crypto';
import type { Fields } from '../../shared/model/fields.ts';
import { ANALYSTS, type Condition, cellOf } from '../../shared/model/record-filter.ts';
import type { RecordQuery } from '../../shared/model/record-query.ts';
import { folded, termsOf, withoutEscapes } from '../../shared/model/search-terms.ts';
import { identityOf } from '../history/identity.ts';
import type { IndexedRecord } from '../store/records/search-index.ts';

/** Digits part from letters, as in "FY2026". Chinese and Japanese have no spaces, so each character is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Nd}+|[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+/gv;
const RUN_TOGETHER = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu;
const TAG_LENGTH = 12;
const TAGGED_FIELDS = ['source', 'body', 'kind', 'offsite'];

/** No text has a word with this character in it, so no search can name a tag. */
export const TAGS = {
  file: '§file',
  meeting: '§meeting',
  removed: '§removed',
  excluded: '§excluded',
  duplicate: '§duplicate',
};

const wordsIn = (text: string): string[] =>
  folded(text)
    .match(WORD)
    ?.map((word) => word.replace(/^0+(?=.)/, '')) ?? [];

/** A file's name often runs its words together, as in "CityCouncilAgenda". Both forms are kept, for "McDonald". */
function partedWordsIn(text: string): string[] {
  const runs = withoutEscapes(text).match(/\p{L}+/gu) ?? [];
  return runs.flatMap((run) => {
    const parted = run.replace(RUN_TOGETHER, ' ');
    return parted === run ? [] : wordsIn(parted);
  });
}

/** An address's host and its file's name. With its folders, "minutes" would find every file under /agendas-minutes/. */
function namesIn(url: string): string {
  const [path = '', ...query] = identityOf(url).split('?');
  const [host, ...segments] = path.split('/');
  return [host, segments.findLast(Boolean), ...query].join(' ');
}

const tagOf = (field: string, text: string): string =>
  `§${hash('sha1', `${field}=${folded(text.trim())}`).slice(0, TAG_LENGTH)}`;

/** Gives the words of one record after another. What a Source's records share is worked out once. */
export function wordsReader(columnsOf: (source: string) => Fields): (record: IndexedRecord) => string {
  const shared = new Map<string, string>();
  const sharedWords = (record: IndexedRecord): string => {
    const { source, body = '', kind = '' } = record;
    const columns = Object.entries(columnsOf(source));
    return [
      ...[body, kind, ...columns.map(([, text]) => text)].flatMap(wordsIn),
      ...TAGGED_FIELDS.map((field) => tagOf(field, cellOf(record, field))),
      // Bodies that share a host have their columns joined.
      ...columns.flatMap(([heading, text]) =>
        [...new Set([text, ...text.split('; ')])].map((each) => tagOf(ANALYSTS + heading, each)),
      ),
    ].join(' ');
  };
  return (record) => {
    const { url, title = '', date, period, source, body, kind, offsite } = record;
    const key = `${source} ${kind} ${offsite} ${body}`;
    const common = shared.get(key) ?? sharedWords(record);
    shared.set(key, common);
    const own = `${title} ${namesIn(url)} ${date ?? period ?? ''}`;
    const tags = [
      record.category === 'meeting' ? TAGS.meeting : TAGS.file,
      record.removedAt && TAGS.removed,
      record.excluded && TAGS.excluded,
      record.duplicate && TAGS.duplicate,
    ];
    return [...wordsIn(own), ...partedWordsIn(own), common, ...tags.filter(Boolean)].join(' ');
  };
}

/** Whether the index can answer these conditions on one field. */
export const areTagged = (conditions: Condition[]): boolean =>
  conditions.every(
    ({ field, text, partly }) => !partly && (TAGGED_FIELDS.includes(field) || (field.startsWith(ANALYSTS) && text)),
  );

/** A word finds those that begin with it, and a number only itself. */
function phraseOf(term: string): string | [] {
  const words = wordsIn(/^(?:https?:\/)?\//.test(term) ? namesIn(term) : term).join(' ');
  return words ? `"${words}"${/\d$/.test(words) ? '' : '*'}` : [];
}

const STATES = {
  all: { has: [], lacks: [TAGS.excluded] },
  listed: { has: [], lacks: [TAGS.excluded, TAGS.removed] },
  removed: { has: [TAGS.removed], lacks: [TAGS.excluded] },
  excluded: { has: [TAGS.excluded], lacks: [] },
};

/** The FTS5 expression of a query whose conditions are all tagged. It holds only words of our own making. */
export function matchFor({ search, where, state = 'all' }: RecordQuery, has: string[], lacks: string[]): string {
  const anyOf = (conditions: Condition[]): string =>
    `(${conditions.map(({ field, text }) => tagOf(field, text)).join(' OR ')})`;
  const wanted = [
    ...termsOf(search).flatMap(phraseOf),
    ...[...Map.groupBy(where, ({ field }) => field).values()].map(anyOf),
    ...STATES[state].has,
    ...has,
  ];
  return [`(${wanted.join(' AND ')})`, ...STATES[state].lacks, ...lacks].join(' NOT ');
}
