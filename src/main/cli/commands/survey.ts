import type { Command } from 'commander';
import { SURVEY_LIMITS } from '../../../shared/model/survey.ts';
import { addNetworkOptions, count, FETCH_INTERMEDIATE } from '../options.ts';

export default function register(program: Command): void {
  addNetworkOptions(program.command('survey'), SURVEY_LIMITS)
    .description('crawl one host within limits, and look for directories and parameters if you may')
    .argument('<url>', 'a host or an address, as you would type it')
    .option('--all', 'print every endpoint, form and skip, and not only the first of each')
    .option(...FETCH_INTERMEDIATE)
    .optionsGroup('Discovery (sends requests that no page links to):')
    .option('--permitted', 'confirm that you are permitted to probe this host; this is recorded')
    .option('--directories', 'look for directories where public records are usually kept')
    .option('--directory-words <file>', 'look for these instead, one a line')
    .option('--parameters', 'look for query parameters that pages honour')
    .option('--parameter-words <file>', 'look for these instead: name or name=value, one a line')
    .option('--parameter-pages <n>', 'pages to try them on (default: 10)', count)
    .action(async (typed: string, _options, command: Command) => {
      const { runSurvey } = await import('../actions/survey.ts');
      await runSurvey(typed, command);
    });

  const stored = () => import('../actions/stored-surveys.ts');
  const surveys = program.command('surveys').description('list and delete stored surveys');
  surveys
    .command('list', { isDefault: true })
    .description('list them, newest first')
    .action(async (_options, command: Command) => (await stored()).list(command));
  surveys
    .command('delete')
    .description('delete one; the record of a permission to probe stays')
    .argument('<number>', 'as `surveys list` shows it', count)
    .action(async (id: number, _options, command: Command) => (await stored()).remove(id, command));
}
