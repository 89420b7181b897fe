import { setImmediate as breathe } from 'node:timers/promises';
import { hasColumns } from '../../shared/model/fields.ts';
import type { HostList } from '../../shared/model/host-list.ts';
import { furtherLimits } from '../../shared/model/look-further.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { parseSeedAddress } from '../../shared/model/seed-address.ts';
import type { UndoStep } from '../../shared/model/undo.ts';
import { hostNameOf, plural } from '../../shared/wording/format.ts';
import { keepList } from '../sources/keep-list.ts';
import { resultOf, seedNamed, seedNumbered, setbackOf } from '../sources/results.ts';
import { isAlive } from '../store/processes.ts';
import type { Store } from '../store/store.ts';
import type { Reversal } from '../store/undo-steps.ts';
import type { JobContext } from './context.ts';

/** So few are something that the operator is waiting for. */
const URGENT_UP_TO = 20;
/** A transaction of this many is short enough that a decision, which waits for it, still feels instant. */
const ADDED_AT_ONCE = 500;

/** Does `work` for each of a long list in short writes, and calls `afterEach` between them. */
export async function inShortWrites<T>(store: Store, items: T[], work: (item: T) => void, afterEach: () => void) {
  for (let from = 0; from < items.length; from += ADDED_AT_ONCE) {
    store.write(() => items.slice(from, from + ADDED_AT_ONCE).forEach(work));
    afterEach();
    await breathe();
  }
}

/** What a command that was killed left in the queue becomes the window's. */
export function adoptAbandoned(store: Store): void {
  for (const worker of store.queue.commands()) if (!isAlive(worker)) store.queue.leaveToWindow(worker);
}

/** Queues seeds for the window. One that is under way starts again. */
export function lookAgain({ store }: JobContext, ids: number[]): void {
  store.write(() => {
    adoptAbandoned(store);
    for (const id of ids) store.queue.add(id, { urgent: ids.length <= URGENT_UP_TO });
  });
}

/** Takes seeds out of the window's queue. Each keeps the result that it had before. */
export function stopLooking({ store }: JobContext, ids: number[]): void {
  store.write(() => {
    adoptAbandoned(store);
    for (const id of ids) store.queue.drop(id);
  });
}

/**
 * Lists hosts and queues them for the window, and gives the id of the first. A known host keeps its decisions, grants
 * and deeper look. It is looked at afresh, unless the list is a table that came to update its columns.
 */
export async function addHosts(
  { store }: JobContext,
  { hosts, entries, file }: Pick<HostList, 'hosts' | 'entries'> & { file?: string },
  onQueued: () => void,
): Promise<number | undefined> {
  keepList(store, entries, file);
  const isTable = entries.some(hasColumns);
  const add = (typed: string): void => {
    const id = store.seeds.put(typed);
    const answered = isTable && (store.seeds.get(id)?.outcome ?? 'unreachable') !== 'unreachable';
    if (!answered) store.queue.add(id, { urgent: hosts.length <= URGENT_UP_TO });
  };
  await inShortWrites(store, hosts, add, onQueued);
  return hosts[0] === undefined ? undefined : store.seeds.idOf(hosts[0]);
}

export interface Lead {
  url: string;
  /** A page that carried it. */
  ledBy: string;
  parentId?: number;
}

/** What makes an address a crumb of the seed that was typed. */
export function leadFrom(store: Store, typed: string): Omit<Lead, 'url'> {
  const { id, address } = seedNamed(store, typed);
  return { ledBy: address, parentId: id };
}

/** Lists a crumb under the seed that it was seen from. A host that the operator has listed stays as they listed it. */
export function listCrumb(store: Store, { url, ledBy, parentId = store.seeds.idOver(ledBy) }: Lead): number {
  const known = store.seeds.idOf(url);
  const isListed = known !== undefined && store.seeds.isListed(known);
  return store.seeds.put(url, isListed ? store.seeds.requestOf(known) : { ledBy }, parentId);
}

/** Queues a crumb, and gives its seed's id. One that has answered already is looked at again only if asked `afresh`. */
export function followCrumb(context: JobContext, { afresh, ...lead }: Lead & { afresh?: boolean }): number {
  const { store } = context;
  return store.write(() => {
    const known = store.seeds.idOf(lead.url);
    const row = known !== undefined && store.seeds.isListed(known) ? store.seeds.get(known) : undefined;
    const isAnswered = row && (row.queued || (row.outcome ?? 'unreachable') !== 'unreachable');
    const id = listCrumb(store, lead);
    if (afresh || !isAnswered) lookAgain(context, [id]);
    return id;
  });
}

export function lookFurther(context: JobContext, id: number): void {
  const { store, settings } = context;
  const row = seedNumbered(store, id);
  const [limits] = [setbackOf(store, row), resultOf(store, row)].flatMap((look) => (look && furtherLimits(look)) ?? []);
  if (!limits) throw new Refusal('No limit that a probe can raise was in the way.');
  store.write(() => {
    store.seeds.setRequest(id, { ...store.seeds.requestOf(id), deeper: { limits, over: settings.probeLimits } });
    lookAgain(context, [id]);
  });
}

/** Takes seeds off the list, and gives the way back. Their history and their Sources stay. */
export function unlistSeeds(context: JobContext, seedIds: number[]): Reversal {
  const { store } = context;
  const queued = seedIds.filter((id) => seedNumbered(store, id).queued);
  stopLooking(context, seedIds);
  for (const id of seedIds) store.seeds.setListed(id, false);
  return { of: 'listing', seedIds, queued };
}

/** Takes hosts out of Triage, as one step. */
export function removeHosts(context: JobContext, seedIds: number[]): UndoStep {
  const { store } = context;
  return store.write(() => {
    const ids = seedIds.filter((id) => store.seeds.isListed(id));
    const [first, second] = ids;
    if (!first) throw new Refusal('There is no host to remove.');
    const what = second ? plural(ids.length, 'host') : hostNameOf(seedNumbered(store, first).address);
    return store.undoSteps.add(`Removed ${what} from the list.`, [unlistSeeds(context, ids)]);
  });
}

function hostTyped(text: string): string {
  const address = parseSeedAddress(text);
  if ('problem' in address) throw new Refusal(`"${text}" is no host: ${address.problem}.`);
  return address.url.host;
}

/** Takes hosts as people type them, and gives them as they are stored. */
export function ignoreCrumbs({ store }: JobContext, typed: string[], ignored: boolean): UndoStep & { hosts: string[] } {
  const hosts = typed.map(hostTyped);
  return store.write(() => {
    const reversals = hosts.map(
      (host): Reversal => ({ of: 'crumb', host, ignored: store.crumbs.standingOf(host).standing === 'ignored' }),
    );
    for (const host of hosts) store.crumbs.setIgnored(host, ignored);
    const what = ignored ? `Ignoring ${hosts.join(', ')} everywhere.` : `No longer ignoring ${hosts.join(', ')}.`;
    return { ...store.undoSteps.add(what, reversals), hosts };
  });
}
