import { type Command, InvalidArgumentError, Option } from 'commander';
import { isDayOrPeriod } from '../../shared/model/days.ts';
import { RECORD_STATES, type RecordQuery } from '../../shared/model/record-query.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { MAX_SEARCH_LENGTH } from '../../shared/model/search-terms.ts';
import { formatNumber } from '../../shared/wording/format.ts';
import { type ExportOptions, filterFrom } from './filter-options.ts';
import { freeText } from './passwords.ts';

export interface RecordOptions<Format = never>
  extends ExportOptions<Format>,
    Pick<RecordQuery, 'from' | 'to' | 'state'> {
  source?: string[];
}

function dayOrPeriod(text: string): string {
  if (!isDayOrPeriod(text))
    throw new InvalidArgumentError('It must be a day such as 2026-03-04, a month such as 2026-03, or a year.');
  return text;
}

export const addDateOptions = (command: Command): Command =>
  command
    .optionsGroup('Filters:')
    .option('--from <date>', 'dated this day, month or year, or later', dayOrPeriod)
    .option('--to <date>', 'dated this day, month or year, or earlier', dayOrPeriod)
    .optionsGroup('Options:');

/** Adds the filters that a query of all records has, beside those of every list. */
export const addRecordFilters = (command: Command): Command =>
  addDateOptions(command)
    .optionsGroup('Filters:')
    .option('--source <id>', 'of this Source; it may be given again', (id, earlier?: string[]) => [
      ...(earlier ?? []),
      id,
    ])
    .addOption(new Option('--state <state>', 'all is listed or removed (default: all)').choices(RECORD_STATES))
    .optionsGroup('Options:');

export function queryFrom(
  options: RecordOptions<unknown>,
  { words = [], ids = [] }: { words?: string[]; ids?: string[] } = {},
): RecordQuery {
  const { from, to, state, source = [] } = options;
  const filter = filterFrom(options);
  const search = [filter.search, ...words.map(freeText)].join(' ').trim();
  if (search.length > MAX_SEARCH_LENGTH)
    throw new Refusal(`A search holds at most ${formatNumber(MAX_SEARCH_LENGTH)} characters.`);
  const where = [...filter.where, ...[...source, ...ids].map((text) => ({ field: 'source', text }))];
  return { search, where, from, to, state };
}
