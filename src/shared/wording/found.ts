import type { Address } from '../model/address.ts';
import { nameIn } from '../model/fields.ts';
import type { Explanation, OfSource } from '../model/record-query.ts';
import { withoutEscapes } from '../model/search-terms.ts';
import { formatDay, plural } from './format.ts';
import { describeWas } from './records.ts';

export const describeIndexing = (left: number): string => `Indexing: ${plural(left, 'record')} to go`;

/** What the analyst's list calls a row's Source, or else its id. */
export const sourceNameOf = ({ fields, source }: OfSource): string => nameIn(fields) ?? source;

/** What has happened to a record since it was first seen, as a day and its words, oldest first. */
export const describeEvents = ({ reading, events }: Explanation): [day: string, words: string][] =>
  events.flatMap(({ change, at, was = {} }, index): [string, string][] => {
    if (change === 'added') return index ? [[formatDay(at), 'listed again']] : [];
    // What a field became is what the next change found it as.
    const now = Object.assign(
      { ...reading },
      ...events
        .slice(index + 1)
        .reverse()
        .map((later) => later.was),
    );
    return [[formatDay(at), change === 'removed' ? change : describeWas({ ...now, was }) || change]];
  });

/** A record's title, or else its file's name. */
export const titleOf = ({ title, url }: Pick<Address, 'title' | 'url'>): string =>
  title ?? withoutEscapes(/[^/]+\/?$/.exec(url.slice(-500))?.[0] ?? url);
