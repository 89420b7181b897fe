import type { Command } from 'commander';
import { isUnclaimedPage } from '../../../shared/model/places.ts';
import type { Promotions } from '../../../shared/model/promotion.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import { inert } from '../../../shared/wording/format.ts';
import type { JobContext } from '../../jobs/context.ts';
import { inHand, type PinChoices, promote } from '../../jobs/promote.ts';
import { promoteFinds } from '../../jobs/promote-finds.ts';
import { promoteMany } from '../../jobs/promote-many.ts';
import { sourcePinning } from '../../sources/pin.ts';
import { resultOf, seedNamed } from '../../sources/results.ts';
import { Offer } from '../../sources/superseded.ts';
import { type GlobalOptions, withContext } from '../options.ts';
import { sourceLines } from '../output/source-transcript.ts';
import { EXIT, print, printJson, say, table } from '../terminal.ts';

type Options = GlobalOptions & PinChoices & { all?: boolean; survey?: string };

const HOW_TO_ANSWER = 'Add --replace to accept that, or --no-replace to keep them beside it.';

function sayLeft({ left }: Promotions): void {
  if (left.length) process.exitCode = EXIT.incomplete;
  for (const { address, why } of left) say(inert(`left: ${address}: ${why}`));
  if (left.some(({ replaces }) => replaces)) say(HOW_TO_ANSWER);
}

async function printPromotions(promotions: Promotions, { json }: Options): Promise<void> {
  const { promoted, left, step } = promotions;
  if (left.length) process.exitCode = EXIT.incomplete;
  if (json) return printJson({ promoted, left });
  const rows = promoted.map(({ id, address, documents, replaced }) => [
    id,
    address,
    [documents && 'with documents', replaced && `in place of ${replaced.join(', ')}`].filter(Boolean).join(', '),
  ]);
  await print(table(rows));
  sayLeft(promotions);
  say(step ? `${step.what} \`leadline undo\` takes that back.` : 'Nothing was promoted.');
}

/** Prints the Source of what is in hand. The host's other places follow it, in the same step. */
async function promoteOne(context: JobContext, typed: string, options: Options): Promise<void> {
  const { store } = context;
  const row = seedNamed(store, typed);
  const report = resultOf(store, row);
  const pinsAnyway = options.despiteWarnings && report && isUnclaimedPage(report);
  if (!pinsAnyway && row.openPlaces.length && sourcePinning(store, inHand(store, row).recognition))
    return printPromotions(await promoteMany(context, [row.id], options), options);
  const { id: joins, source } = pinsAnyway
    ? await (await import('../../jobs/sources.ts')).pinPage(context, row.id, options.id)
    : promote(context, row.id, options);
  await (options.json ? printJson(source) : print(sourceLines(source)));
  const rest = await promoteMany(context, [row.id], { ...options, joins });
  if (rest.step) say(inert(rest.step.what));
  sayLeft(rest);
}

export async function promoteHosts(typed: string[], command: Command): Promise<void> {
  const options = command.optsWithGlobals<Options>();
  const { all, survey } = options;
  const [only] = typed.length === 1 ? typed : [];
  if ([typed.length, all, survey].filter(Boolean).length !== 1)
    command.error('error: name the hosts, or give --all or --survey');
  if (survey && !/^\d+$/.test(survey)) command.error('error: --survey takes the number of a stored survey');
  if (!only && (options.id || options.despiteWarnings))
    command.error('error: --id and --despite-warnings take one host');
  await withContext(options, async (context) => {
    if (survey) return printPromotions(await promoteFinds(context, Number(survey)), options);
    if (only) {
      return promoteOne(context, only, options).catch((error: unknown) => {
        throw error instanceof Offer ? new Refusal(`${error.message} ${HOW_TO_ANSWER}`) : error;
      });
    }
    const seedIds = all ? undefined : typed.map((host) => seedNamed(context.store, host).id);
    return printPromotions(await promoteMany(context, seedIds, options), options);
  });
}
