import { type Command, Option } from 'commander';
import { UPCOMING_DAYS } from '../../../shared/model/meetings.ts';
import { RECORD_FORMATS } from '../../../shared/model/record-query.ts';
import { addExportOptions } from '../filter-options.ts';
import { count } from '../options.ts';
import { addDateOptions, addRecordFilters } from '../record-options.ts';

const lists = () => import('../actions/records.ts');
const corrections = () => import('../actions/corrections.ts');

const TABLE_FORMATS = ['csv', 'jsonl'];

function registerLists(program: Command): void {
  const records = program
    .command('records')
    .description('search the records of all Sources, removed ones too, newest first')
    .argument('[words...]', 'each must be in the title, file name, host, date, body or kind, or in a column of yours')
    .option('--limit <n>', 'only so many (default: 50 to read, and all in a format)', count)
    .action(async (words: string[], _options, command: Command) => (await lists()).records(words, command));
  addRecordFilters(addExportOptions(records, RECORD_FORMATS, 'lines to read'));

  const meetings = program
    .command('meetings')
    .description(`list the meetings of the next ${UPCOMING_DAYS} days, or between two dates, with their papers`)
    .argument('[id...]')
    .action(async (ids: string[], _options, command: Command) => (await lists()).meetings(ids, command));
  addDateOptions(addExportOptions(meetings, TABLE_FORMATS, 'a table'));

  const missing = program
    .command('missing')
    .description('list overdue minutes, and the bodies that have gone quiet')
    .argument('[id...]')
    .action(async (ids: string[], _options, command: Command) => (await lists()).missing(ids, command));
  addExportOptions(missing, TABLE_FORMATS, 'a table');
}

export default function register(program: Command): void {
  registerLists(program);

  program
    .command('explain')
    .description('say why a record has its date, body and kind')
    .argument('<url>')
    .action(async (url: string, _options, command: Command) => (await corrections()).explainRecord(url, command));

  program
    .command('correct')
    .description("set a record's date, body or kind, or exclude it, for this run and every later one")
    .argument('<url>', "the file's address, or with --of a page's address, a pattern or a body's name")
    .option('--date <date>', 'a day, a month or a year, or "none"')
    .option('--body <name>', 'its body, or "none"')
    .option('--kind <kind>', 'such as agenda or minutes, or "none"')
    .addOption(new Option('--exclude', 'leave it out of every list, count and change').conflicts('include'))
    .option('--include', 'take it back from an exclusion')
    .addOption(
      new Option('--of <what>', 'all files on a page, those whose address fits a pattern with *, or those of a body')
        .choices(['file', 'page', 'pattern', 'body'])
        .default('file'),
    )
    .option('--source <id>', 'the Source, where several have records that match')
    .option('--preview', 'list the records that would change, and change nothing')
    .action(async (match: string, _options, command: Command) => (await corrections()).correctRecords(match, command));

  program
    .command('corrections')
    .description('list your corrections, of all Sources or of one')
    .argument('[id]')
    .option('--remove <number>', "take one of that Source's away", count)
    .action(async (id: string | undefined, _options, command: Command) =>
      (await corrections()).listCorrections(id, command),
    );
}
