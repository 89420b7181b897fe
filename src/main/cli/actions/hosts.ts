import type { Command } from 'commander';
import { GRANTS, grantsIn } from '../../../shared/model/grants.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import { describeGrants } from '../../../shared/wording/grants.ts';
import { withdraw } from '../../jobs/grants.ts';
import { nextUndo, undo } from '../../jobs/undo.ts';
import { type GlobalOptions, grantByFlags, type NetworkOptions, withContext, withStore } from '../options.ts';
import { print, printJson, say, table } from '../terminal.ts';

export async function undoLatest(command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { yes?: boolean; dryRun?: boolean }>();
  await withContext(options, (context) => {
    const step = nextUndo(context);
    if (!step) throw new Refusal('There is nothing to undo.');
    const named = [step.what, step.caution].filter(Boolean).join(' ');
    if (options.dryRun) return options.json ? printJson(step) : say(`Next to undo: ${named}`);
    if (step.caution && !options.yes) throw new Refusal(`Next to undo: ${named} Add --yes to go on.`);
    const undone = undo(context, { id: step.id, confirmed: true });
    return options.json ? printJson(undone) : say([`Undone: ${undone.what}`, ...undone.left].join('\n'));
  });
}

export async function listGrants(command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const all = await withStore(options, (store) => store.grants.all());
  if (options.json) return printJson(all);
  if (!all.length) return say('No host has a grant.');
  await print(table(all.map(({ host, grants }) => [host, describeGrants(grantsIn(grants))])));
}

/** Gives or withdraws what the flags name, for a host or for the host of a Source. */
export async function changeGrants(typed: string, given: boolean, command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions>();
  const named = GRANTS.filter((name) => options[name === 'intermediates' ? 'fetchIntermediate' : name]);
  if (given && !named.length) command.error('error: give --ignore-robots, --allow-private or --fetch-intermediate');
  await withContext(options, async (context) => {
    const address = context.store.sources.get(typed)?.site ?? typed;
    if (given) await grantByFlags(context, address, options);
    else if (!withdraw(context, address, named.length ? named : GRANTS))
      throw new Refusal(`${typed} has no such grant.`);
    const grants = context.store.grants.of(address);
    if (options.json) return printJson({ address, grants });
    say(`${address} now has ${describeGrants(grantsIn(grants)) || 'no grant'}.`);
  });
}
