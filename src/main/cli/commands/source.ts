import { type Command, Option } from 'commander';
import { PROBE_LIMITS } from '../../../shared/model/limits.ts';
import { addNetworkOptions, CRUMB_OF, DESPITE_WARNINGS, FETCH_INTERMEDIATE, NOTE } from '../options.ts';

const actions = () => import('../actions/sources.ts');

export default function register(program: Command): void {
  const source = program.command('source').description('add, inspect, export and import Sources');

  addNetworkOptions(source.command('add'), PROBE_LIMITS)
    .description('investigate a site, then pin its top or its named recognition')
    .argument('<id>', '1 to 64 of a-z, 0-9, "_" and "-"')
    .requiredOption('--site <url>', 'the host or address')
    .option('--strategy <name>', 'pin this recognition, and not the top one')
    .option('--documents', "also list the documents on its pages (default: for a whole site's sitemap or CMS)")
    .option('--no-documents', 'list its pages only')
    .option('--replace', "let a site's Source take the place of those of its pages, with their records")
    .option(...DESPITE_WARNINGS)
    .option(...CRUMB_OF)
    .option(...FETCH_INTERMEDIATE)
    .action(async (id: string, _options, command: Command) => (await actions()).add(id, command));

  source
    .command('list')
    .description('list the Sources')
    .action(async (_options, command: Command) => (await actions()).list(command));

  source
    .command('show')
    .description("show a Source's pin, evidence, warnings and decisions")
    .argument('<id>')
    .action(async (id: string, _options, command: Command) => (await actions()).show(id, command));

  source
    .command('set')
    .description("change what a Source's runs list")
    .argument('<id>')
    .option('--documents', 'also read its pages, and list the documents on them')
    .option('--no-documents', 'list its pages only')
    .action(async (id: string, _options, command: Command) => (await actions()).set(id, command));

  for (const [name, description] of [
    ['leave-out', "keep a Source's crawl from reading these pages, or going on from them"],
    ['take-back', 'read pages again that were left out'],
  ] as const) {
    source
      .command(name)
      .description(description)
      .argument('<id>')
      .argument('<page...>', 'addresses, or paths on its site')
      .action(async (id: string, pages: string[], _options, command: Command) =>
        (await actions()).leavePagesOut(id, pages, name === 'leave-out', command),
      );
  }

  source
    .command('remove')
    .description('remove a Source; its runs stay until they are pruned')
    .argument('<id>')
    .action(async (id: string, _options, command: Command) => (await actions()).remove(id, command));

  addNetworkOptions(source.command('accept'), PROBE_LIMITS)
    .description('pin the new recognition that a drift warning offers')
    .argument('<id>')
    .option(...DESPITE_WARNINGS)
    .option(...NOTE)
    .action(async (id: string, _options, command: Command) => (await actions()).accept(id, command));

  source
    .command('dismiss')
    .description('keep the pin, and clear its drift warnings')
    .argument('<id>')
    .option(...NOTE)
    .action(async (id: string, _options, command: Command) => (await actions()).dismiss(id, command));

  source
    .command('export')
    .description('print all Sources, or those named: their definitions, or what a collector needs')
    .argument('[id...]')
    .addOption(
      new Option('--format <format>')
        .choices(['json', 'csv', 'toml', 'browsertrix', 'civic-scraper', 'sitemap', 'jsonl', 'urls'])
        .default('json'),
    )
    .option('-o, --output <file>', 'write this file, whole or not at all; for sitemaps, this folder')
    .action(async (ids: string[], _options, command: Command) =>
      (await import('../actions/export-sources.ts')).exportAll(ids, command),
    );

  source
    .command('import')
    .description('add the Sources of a JSON export; one bad entry stops them all')
    .argument('<file>')
    .option('--replace', 'where a Source of the same id differs, take the one in the file')
    .addOption(
      new Option('--grants <what>', 'what to do with leave to pass robots.txt or reach private addresses').choices([
        'keep',
        'drop',
      ]),
    )
    .action(async (file: string, _options, command: Command) => (await actions()).importFile(file, command));
}
