import type { Command } from 'commander';
import { DESPITE_WARNINGS, FETCH_INTERMEDIATE } from '../options.ts';

const actions = () => import('../actions/hosts.ts');

export default function register(program: Command): void {
  program
    .command('promote')
    .description('make Sources of investigated hosts, and of the products that were met on them')
    .argument('[url...]', 'hosts or addresses that were investigated')
    .option('--all', 'every recognised host that is not rejected, and has no serious warning')
    .option(
      '--documents',
      'list the documents on their pages (default: for a whole site, or where the samples enclose some)',
    )
    .option('--no-documents', 'list the pages alone')
    .option('--replace', "let a site's Source take the place of those of its pages, with their records")
    .option('--no-replace', 'keep those beside it')
    .option('--survey <number>', 'what that survey found, in place of hosts')
    .option('--id <id>', 'the id of the Source, for one host')
    .option(...DESPITE_WARNINGS)
    .action(async (typed: string[], _options, command: Command) =>
      (await import('../actions/promote.ts')).promoteHosts(typed, command),
    );

  program
    .command('grants')
    .description('list what is granted, by host')
    .action(async (_options, command: Command) => (await actions()).listGrants(command));

  for (const [name, description] of [
    ['grant', 'give a host a grant, for every look until it is withdrawn'],
    ['withdraw', "withdraw a host's grants: those named, or all"],
  ] as const) {
    program
      .command(name)
      .description(description)
      .argument('<host>', 'a host, an address on it, or the id of a Source')
      .option('--ignore-robots', "the override of robots.txt, with its keeper's leave")
      .option('--allow-private', 'a private address')
      .option(...FETCH_INTERMEDIATE)
      .action(async (typed: string, _options, command: Command) =>
        (await actions()).changeGrants(typed, name === 'grant', command),
      );
  }
}
