import type { Command } from 'commander';
import { nameIn } from '../../../shared/model/fields.ts';
import { type FinishedRun, isFinished } from '../../../shared/model/runs.ts';
import type { Source, SourceRow } from '../../../shared/model/source.ts';
import type { ImportChoices } from '../../../shared/model/source-import.ts';
import { describeRejection } from '../../../shared/wording/crumbs.ts';
import { formatDay, inert } from '../../../shared/wording/format.ts';
import { describeImport, describeLatestCount, describeOpenPlaces } from '../../../shared/wording/sources.ts';
import { leadFrom } from '../../jobs/hosts.ts';
import { importSources } from '../../jobs/import-sources.ts';
import { leaveOut } from '../../jobs/leave-out.ts';
import { checkNewId, type PinChoices } from '../../jobs/promote.ts';
import { acceptDrift, dismissDrift } from '../../jobs/settle-drift.ts';
import { addSource, removeSources, setDocuments } from '../../jobs/sources.ts';
import { writtenOfSources } from '../../sources/fields.ts';
import { sourceNamed } from '../../sources/pin.ts';
import { readSourceFile } from '../../sources/source-file.ts';
import { type GlobalOptions, grantByFlags, type NetworkOptions, withContext, withStore } from '../options.ts';
import { sourceLines } from '../output/source-transcript.ts';
import { EXIT, print, printJson, say, table } from '../terminal.ts';

const printSource = (source: Source, { json }: GlobalOptions, latest?: FinishedRun): Promise<void> =>
  json ? printJson(source) : print(sourceLines(source, latest));

export async function add(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions & PinChoices & { site: string; crumbOf?: string }>();
  const { site, strategy, documents, despiteWarnings, replace, crumbOf } = options;
  await withContext(options, async (context) => {
    const { store } = context;
    checkNewId(store, id);
    await grantByFlags(context, site, options);
    const from = crumbOf === undefined ? undefined : leadFrom(store, crumbOf);
    const { source } = await addSource(context, { id, site, from, strategy, documents, despiteWarnings, replace });
    const open = store.seeds.get(store.seeds.idOf(site) ?? 0)?.openPlaces ?? [];
    if (open.length)
      say(`note: ${inert(describeOpenPlaces(open))} \`leadline promote ${inert(site)}\` takes them all.`);
    for (const rejection of store.crumbs.standingOf(new URL(source.site).host).rejections)
      say(`note: ${describeRejection(rejection)}`);
    await printSource(source, options);
  });
}

function troubleOf({ drifted, unreachable, failed }: SourceRow): string {
  if (drifted) return 'DRIFTED';
  if (unreachable) return 'unreachable';
  return failed ? 'failed' : '';
}

export async function list(command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  if (options.json) return printJson(await withStore(options, (store) => store.sources.list()));
  const [listed, written] = await withStore(
    options,
    (store) => [store.sources.rows(), writtenOfSources(store)] as const,
  );
  const rows = listed.map((row) => [
    row.id,
    row.site,
    row.strategy,
    row.ranAt ? `${describeLatestCount(row)} on ${formatDay(row.ranAt)}` : 'none',
    String(row.warnings),
    troubleOf(row),
    nameIn(written.get(row.id)?.fields ?? {}) ?? '',
  ]);
  if (!rows.length) return say('No Sources yet. Add one with `leadline source add ID --site URL`.');
  await print(table([['ID', 'SITE', 'STRATEGY', 'LATEST RUN', 'WARNINGS', '', ''], ...rows]));
}

export async function show(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  await withStore(options, (store) =>
    printSource(sourceNamed(store, id), options, store.runs.newestFirst(id).find(isFinished)),
  );
}

export async function remove(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  await withContext(options, (context) => removeSources(context, [id]));
  await (options.json ? printJson({ removed: id }) : print([`Removed ${id}.`]));
}

export async function accept(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<NetworkOptions & { note?: string; despiteWarnings?: boolean }>();
  await withContext(options, async (context) => {
    await grantByFlags(context, sourceNamed(context.store, id).site, options);
    await acceptDrift(context, id, options);
    await printSource(sourceNamed(context.store, id), options);
  });
}

export async function dismiss(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { note?: string }>();
  await withContext(options, (context) => dismissDrift(context, id, options.note));
  await show(id, command);
}

export async function set(id: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & { documents?: boolean }>();
  const { documents } = options;
  if (documents === undefined) return command.error('error: give --documents or --no-documents');
  await withContext(options, (context) => setDocuments(context, id, documents));
  await show(id, command);
}

export async function leavePagesOut(id: string, pages: string[], leftOut: boolean, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions>();
  const step = await withContext(options, (context) => leaveOut(context, id, pages, leftOut));
  if (options.json) return show(id, command);
  say(step ? `${inert(step.what)} \`leadline undo\` takes that back.` : 'That is how it stood already.');
}

export async function importFile(path: string, command: Command): Promise<void> {
  const options = command.optsWithGlobals<GlobalOptions & ImportChoices>();
  const file = await readSourceFile(path);
  const result = await withStore(options, (store) => importSources(store, file, options));
  if (result.conflicts.length || result.asking.length) process.exitCode = EXIT.failure;
  await (options.json ? printJson(result) : print(describeImport(result).map(inert)));
  if (result.asking.length) say('Import it again with --grants keep, or --grants drop.');
  else if (result.conflicts.some(({ replaceable }) => replaceable)) say('--replace takes the versions in the file.');
}
