import { type Command, InvalidArgumentError } from 'commander';
import { CHANGE_FORMATS, readSince } from '../../../shared/model/changes.ts';
import { addExportOptions } from '../filter-options.ts';

function moment(text: string): string {
  const since = readSince(text);
  if (!since) throw new InvalidArgumentError('It must be a day such as 2026-03-01, or an ISO moment.');
  return since;
}

export default function register(program: Command): void {
  const changes = program
    .command('changes')
    .description('list the records added, changed and removed, in all Sources or those named')
    .argument('[id...]')
    .option(
      '--since <date>',
      'everything since this day, whoever has had it (default: what is news to the reader)',
      moment,
    )
    .option('--reader <name>', 'the person or script that asks; each is given every change once')
    .action(async (ids: string[], _options, command: Command) =>
      (await import('../actions/changes.ts')).changes(ids, command),
    );
  addExportOptions(changes, CHANGE_FORMATS, 'lines to read');
}
