import { type Command, Option } from 'commander';
import { PROBE_LIMITS } from '../../../shared/model/limits.ts';
import type { Decision } from '../../../shared/model/triage.ts';
import type { InvestigateFlags } from '../actions/investigate-hosts.ts';
import { addNetworkOptions, CRUMB_OF, FETCH_INTERMEDIATE, NOTE } from '../options.ts';

const addReportFiles = (command: Command): Command =>
  command
    .optionsGroup('Saving:')
    .option('--html <file>', 'save a self-contained report for a colleague')
    .option('--har <file>', 'save the requests as HAR, without cookies');

async function run(typed: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<InvestigateFlags>();
  if (options.from !== undefined) {
    return (await import('../actions/investigate-list.ts')).investigateList(options.from, typed, options, command);
  }
  if (options.column !== undefined || options.encoding || options.dryRun || options.restart) {
    command.error('error: --column, --encoding, --dry-run and --restart go with --from');
  }
  if (options.samples) {
    if (typed.length) command.error('error: --samples takes no other hosts');
    return (await import('../actions/investigate-samples.ts')).investigateSamples(options, command);
  }
  const { investigateHosts, withoutRepeats } = await import('../actions/investigate-hosts.ts');
  return investigateHosts(withoutRepeats(typed), options, command);
}

export default function register(program: Command): void {
  const investigate = addNetworkOptions(program.command('investigate'), PROBE_LIMITS)
    .description("say where each host's addresses are, and on what evidence")
    .argument('[url...]', 'hosts or addresses, as you would type them')
    .option('--no-probe', 'recognise, and walk nothing')
    .option(...CRUMB_OF)
    .option(...FETCH_INTERMEDIATE)
    .addOption(new Option('--samples', 'try it on ten sample hosts on this computer').conflicts('from'))
    .optionsGroup('Lists:')
    .option('--from <file>', 'read hosts from text, CSV, TSV or xlsx; - is the standard input')
    .option('--column <name>', 'the column that holds them: its heading, letter or number')
    .option('--full', 'print a transcript for each host, where over ten would make one table')
    .option('--encoding <name>', "the list's encoding, such as windows-1252 (default: utf-8)")
    .option('--dry-run', 'print the hosts that were read, and send nothing')
    .option('--restart', 'start afresh, where the same list was stopped before its end');
  addReportFiles(investigate).action((typed: string[], _options, command: Command) => run(typed, command));

  const stored = () => import('../actions/stored-investigations.ts');
  addReportFiles(program.command('report'))
    .description('print or save the latest investigation of these hosts; it sends nothing')
    .argument('<url...>', 'hosts or addresses that were investigated')
    .action(async (typed: string[], _options, command: Command) => (await stored()).showStored(typed, command));

  const deciding = (name: string, description: string, url = '<url>'): Command =>
    program
      .command(name)
      .description(description)
      .argument(url, 'a host or an address that was investigated')
      .option('--strategy <name>', 'the recognition that is meant, where it is another')
      .option(...NOTE)
      .option('--contact <text>', 'an e-mail or web address to put in the User-Agent');
  const decide = (verdict: Decision['verdict']) => async (typed: string, _options: unknown, command: Command) =>
    (await stored()).decideOn(typed, verdict, command);

  deciding('accept', "accept a recognition of a host's latest investigation").action(decide('accepted'));
  deciding('reject', 'reject a recognition, and probe the runner-up').action(decide('rejected'));
  deciding('undo', 'take back the latest act, or with a host its latest decision', '[url]')
    .option('--dry-run', 'without a host: only name the latest act')
    .option('--yes', 'without a host: go on, also where it removes a Source that has runs')
    .action(async (typed: string | undefined, options: { dryRun?: boolean }, command: Command) => {
      if (typed === undefined) return (await import('../actions/hosts.ts')).undoLatest(command);
      if (options.dryRun) command.error('error: --dry-run takes no host');
      return decide('undone')(typed, options, command);
    });
}
