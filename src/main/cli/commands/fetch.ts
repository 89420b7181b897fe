import type { Command } from 'commander';
import { MAX_FILE_BYTES } from '../../../shared/model/kept-files.ts';
import { RUN_LIMITS } from '../../../shared/model/limits.ts';
import { formatBytes } from '../../../shared/wording/format.ts';
import { addFilterOptions } from '../filter-options.ts';
import { addNetworkOptions, size } from '../options.ts';
import { addRecordFilters } from '../record-options.ts';

export default function register(program: Command): void {
  const command = program
    .command('fetch')
    .description("keep the records' files in a folder: those that it lacks, and those that have changed")
    .argument('<folder>', 'where to keep them; nothing in it is ever overwritten')
    .argument('[id...]', 'only the records of these Sources')
    .option('--recheck', 'also ask after every file that is kept already, in case it was replaced unnoticed')
    .option('--max-file-bytes <size>', `bytes of one file (default: ${formatBytes(MAX_FILE_BYTES)})`, size)
    .action(async (folder: string, ids: string[], _options, self: Command) =>
      (await import('../actions/fetch.ts')).fetchInto(folder, ids, self),
    );
  addRecordFilters(addFilterOptions(command));
  addNetworkOptions(command, RUN_LIMITS);
}
