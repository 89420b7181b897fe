import { type Command, Option } from 'commander';
import { COVERAGE_FORMATS, COVERAGE_STATUSES, LAPSES } from '../../../shared/model/coverage.ts';
import { freeText } from '../passwords.ts';

const actions = () => import('../actions/coverage.ts');

export default function register(program: Command): void {
  const coverage = program
    .command('coverage')
    .description('print a row for each row of your lists: its records, or what stands in the way')
    .addOption(new Option('--format <format>', '(default: csv, or jsonl with --json)').choices(COVERAGE_FORMATS))
    .addOption(new Option('--status <status...>', 'only these, such as closed and blocked').choices(COVERAGE_STATUSES))
    .addOption(
      new Option('--lapse <lapse...>', 'only bodies whose minutes are overdue, or that have gone quiet').choices(
        LAPSES,
      ),
    )
    .option('--search <text>', 'only rows whose columns, site, Source or note hold these words', freeText)
    .option('-o, --output <file>', 'write this file, whole or not at all')
    .action(async (_options, command: Command) => (await actions()).coverage(command));

  coverage
    .command('dismiss')
    .description('say that a crumb holds no records of the bodies that point to it; --search chooses among them')
    .argument('<url>', 'as Coverage gives it')
    .action(async (url: string, _options, command: Command) => (await actions()).dismiss(url, command));

  program
    .command('note')
    .description("print or set your note on a body, a host or a Source; '' takes it away")
    .argument('<name|url|id>')
    .argument('[text]', 'the note', freeText)
    .action(async (subject: string, text: string | undefined, _options, command: Command) =>
      (await actions()).note(subject, text, command),
    );
}
