import type { Address } from '../model/address.ts';
import { nameIn } from '../model/fields.ts';
import type { OfSource } from '../model/record-query.ts';
import { withoutEscapes } from '../model/search-terms.ts';
import { plural } from './format.ts';

export const describeIndexing = (left: number): string => `Indexing: ${plural(left, 'record')} to go`;

/** What the analyst's list calls a row's Source, or else its id. */
export const sourceNameOf = ({ fields, source }: OfSource): string => nameIn(fields) ?? source;

/** A record's title, or else its file's name. */
export const titleOf = ({ title, url }: Pick<Address, 'title' | 'url'>): string =>
  title ?? withoutEscapes(/[^/]+\/?$/.exec(url.slice(-500))?.[0] ?? url);
