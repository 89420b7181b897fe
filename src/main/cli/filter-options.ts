import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Condition, RecordFilter } from '../../shared/model/record-filter.ts';
import type { GlobalOptions } from './options.ts';
import { freeText } from './passwords.ts';

const SHORTHANDS = ['body', 'kind', 'year'] as const;

export interface ExportOptions<Format>
  extends GlobalOptions,
    Partial<Record<'where' | (typeof SHORTHANDS)[number], Condition[]>> {
  format?: Format;
  search?: string;
  output?: string;
}

function addCondition(typed: string, earlier: Condition[] = []): Condition[] {
  const [, field, operator, text = ''] = /^([^=~]+)([=~])(.*)$/s.exec(freeText(typed)) ?? [];
  if (!field) throw new InvalidArgumentError('It must be FIELD=TEXT, or FIELD~TEXT for a field that holds the text.');
  return [...earlier, { field: field.trim(), text, partly: operator === '~' }];
}

/** Adds the flags of every command that lists records. */
export function addExportOptions(command: Command, formats: readonly string[], usual: string): Command {
  command
    .addOption(new Option('--format <format>', `(default: ${usual}, or jsonl with --json)`).choices(formats))
    .option('-o, --output <file>', 'write this file, whole or not at all');
  return addFilterOptions(command);
}

export function addFilterOptions(command: Command): Command {
  command
    .optionsGroup('Filters:')
    .option('--search <text>', 'only records that hold this text, in any of their fields', freeText)
    .option(
      '--where <field=text>',
      'by a field of the record or a column of yours; ~ for = matches a part',
      addCondition,
    );
  for (const field of SHORTHANDS) {
    command.option(`--${field} <text>`, `the same as --where ${field}=TEXT`, (text, earlier?: Condition[]) =>
      addCondition(`${field}=${text}`, earlier),
    );
  }
  return command.optionsGroup('Options:');
}

export const filterFrom = (options: ExportOptions<unknown>): RecordFilter => ({
  search: options.search ?? '',
  where: (['where', ...SHORTHANDS] as const).flatMap((name) => options[name] ?? []),
});
