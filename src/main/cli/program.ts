import { Command, CommanderError } from 'commander';
import { description, version } from '../../../package.json';
import { Objection } from '../../shared/model/objections.ts';
import { messageOf } from '../../shared/wording/format.ts';
import { makeRoomForLookups } from '../authority/dns-threads.ts';
import { allowSpareThreads } from '../jobs/spare-cores.ts';
import { maskedArguments } from './passwords.ts';
import { EXIT, flushed, say } from './terminal.ts';

/** Each file under `commands/` adds its own. They load what they need only when they run. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });

async function run(): Promise<void> {
  const program = new Command('leadline')
    .description(description)
    .version(version)
    .option('--json', 'print JSON')
    .option('--store <file>', 'the store to use (default: LEADLINE_STORE, or the one that the window uses)')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const register of Object.values(commands)) register(program);
  try {
    await program.parseAsync(maskedArguments(), { from: 'node' });
  } catch (error) {
    if (!(error instanceof CommanderError)) say(`leadline: ${messageOf(error)}`);
    if (error instanceof Objection) say('To pin it all the same, add --despite-warnings.');
    process.exitCode = error instanceof CommanderError ? error.exitCode && EXIT.usage : EXIT.failure;
  }
}

export async function main(): Promise<void> {
  makeRoomForLookups();
  allowSpareThreads();
  await run();
  await flushed();
  // A DNS lookup for a dead host cannot be cancelled, and would keep the process alive.
  process.exit();
}
