import type { Crumb } from '../../../shared/model/crumbs.ts';
import { isFolded } from '../../../shared/model/crumbs.ts';
import { isUnclaimedPage } from '../../../shared/model/places.ts';
import { keyOf } from '../../../shared/model/recognitions.ts';
import type { Recognition } from '../../../shared/model/report.ts';
import type { Decision, SeedRow } from '../../../shared/model/triage.ts';
import type { UndoStep } from '../../../shared/model/undo.ts';
import { recognitionInHand } from '../../../shared/model/verdicts.ts';
import { hostNameOf } from '../../../shared/wording/format.ts';
import { api } from '../../api.ts';
import { showSeed } from '../../parts/seeds.ts';
import { done } from '../../parts/undo.tsx';
import { attempt, toast } from '../../ui/index.ts';
import { hasFailed } from './filter.ts';
import { type Host, openDialog, useTriage } from './state.ts';
import { refresh, select } from './sync.ts';

const idsOf = (rows: SeedRow[]): number[] => rows.map(({ id }) => id);

export function step(by: number): void {
  const { shown, selectedId } = useTriage.getState();
  const next = shown[shown.findIndex(({ id }) => id === selectedId) + by];
  if (next) select(next.id);
}

/** The recognition that a key acts on. It throws the reason when there is none. */
export function inHand({ row, report, verdicts }: Host): Recognition {
  if (row.queued) throw new Error('This host is still being investigated.');
  return recognitionInHand(report, verdicts);
}

export async function decide({ row }: Host, recognition: Recognition, verdict: Decision['verdict'], note?: string) {
  done(await api.triage.decide({ seedId: row.id, strategy: keyOf(recognition), verdict, note }));
  await refresh();
}

export function askToPromote(host: Host, thenNext = false): void {
  if (host.report && isUnclaimedPage(host.report) && !host.chosen) return askToPinPage(host);
  const recognition = inHand(host);
  const { proposal } = host;
  if (!proposal || 'refusal' in proposal) throw new Error(proposal?.refusal);
  openDialog({ kind: 'promote', host, recognition, proposal, thenNext });
}

/**
 * Promotes a host's other places, as part of the step that it `joins`. They must be probed, so the keys do not wait for
 * it, and no dialog comes between them. A place that is left stays to be decided.
 */
export function promoteOthers({ row }: Host, joins?: UndoStep | null): void {
  if (!row.openPlaces.length) return;
  void attempt(async () => {
    const { step: made, left } = await api.triage.promoteMany({ seedIds: [row.id], joins: joins?.id });
    done(made);
    const action = { title: 'Show', run: () => showSeed(row.id) };
    if (left[0]) toast(`${hostNameOf(row.address)} has more to decide. ${left[0].why}`, { tone: 'bad', action });
  });
}

/** The one key for a good host. An objection, or Sources to replace, turn it into a question. */
export async function promoteAndGoOn(host: Host): Promise<void> {
  const { step: made, asks } = await api.triage.approve(host.row.id);
  if (asks) return askToPromote(host, true);
  done(made);
  promoteOthers(host, made);
  await refresh();
  step(1);
}

export function askToPinPage(host: Host): void {
  if (host.row.queued || !host.report || !isUnclaimedPage(host.report))
    throw new Error('That is for a page that answers, and on which nothing collects.');
  openDialog({ kind: 'pin-page', host });
}

/** Queues a crumb, and gives its seed's id. */
export async function followCrumb({ row, report }: Host, { url, pages }: Crumb): Promise<number> {
  const id = await api.queue.follow({ url, ledBy: pages[0] ?? report?.seed.final ?? row.address, parentId: row.id });
  await refresh();
  return id;
}

export async function goToFirstCrumb(host: Host): Promise<void> {
  const crumbs = host.report?.crumbs ?? [];
  const known = new Map(await api.crumbs.standings(crumbs.map((each) => each.host)));
  const crumb = crumbs.find((each) => !isFolded({ ...each, ...known.get(each.host) }));
  if (!crumb) throw new Error('This host has no crumb to follow.');
  await showSeed(await followCrumb(host, crumb));
}

/** Asks the queue for something, and shows the result at once. */
export async function request(asked: Promise<unknown>): Promise<void> {
  await asked;
  await refresh();
}

export const retryFailed = (): Promise<void> =>
  request(api.queue.again(idsOf(useTriage.getState().rows.filter(hasFailed))));

export const stopAll = (): Promise<void> =>
  request(api.queue.stop(idsOf(useTriage.getState().rows.filter(({ queued }) => queued))));

export async function unlist(rows: SeedRow[]): Promise<void> {
  done(await api.queue.remove(idsOf(rows)));
  await refresh();
}

export async function saveReport({ row }: Host, format: 'html' | 'har'): Promise<void> {
  if (row.queued || !row.outcome) throw new Error('There is no finished investigation to save yet.');
  const path = await api.files.saveReport({ seedId: row.id, name: hostNameOf(row.address), format });
  if (path) toast(`Saved ${path}`);
}
