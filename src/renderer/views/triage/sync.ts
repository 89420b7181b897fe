import { seedKey } from '../../../shared/model/seed-address.ts';
import type { SeedChanges, SeedRow } from '../../../shared/model/triage.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { api, coalesced, on } from '../../api.ts';
import { onShowSeed } from '../../parts/seeds.ts';
import { attempt, toast } from '../../ui/index.ts';
import { type Filter, matcher, NO_FILTER } from './filter.ts';
import { type Host, shownHost, useTriage } from './state.ts';

const { getState, setState } = useTriage;

const rowsById = new Map<number, SeedRow>();
const idsByAddress = new Map<string, number>();
let revision = 0;
/** A selected row stays in the list when a decision takes it out of the filter, so that nothing jumps. */
let keptId: number | null = null;

/** The listed seed with this address. */
export const seedAt = (url: string): SeedRow | undefined => rowsById.get(idsByAddress.get(seedKey(url)) ?? 0);

function passing(rows: SeedRow[], filter: Filter): SeedRow[] {
  if (!filter.text && filter.outcome === 'all' && filter.standing === 'all') return rows;
  const matches = matcher(filter);
  return rows.filter((row) => row.id === keptId || matches(row));
}

const loadDetail = coalesced(async () => {
  const { selectedId } = getState();
  const detail = selectedId === null ? undefined : await api.triage.detail(selectedId);
  const { detail: before, live } = getState();
  // Decisions change a report, but never its probe. Keeping that object spares regrouping its addresses.
  if (detail?.report?.probe && detail.row.investigationId === before?.row.investigationId)
    detail.report.probe = before.report?.probe ?? detail.report.probe;
  setState({ detail, live: detail?.row.queued ? live : undefined });
});
let loading: Promise<unknown> = Promise.resolve();

export function select(id: number | null): void {
  keptId = id;
  loading = attempt(loadDetail);
  setState(({ rows, filter }) => ({ selectedId: id, shown: passing(rows, filter) }));
  if (id !== null && rowsById.get(id)?.queued !== false) void attempt(() => api.queue.watch(id));
}

/** The selected host, never the one that the panes are about to leave. */
export async function currentHost(): Promise<Host | undefined> {
  for (let awaited; awaited !== loading; ) await (awaited = loading);
  const { detail, live, selectedId } = getState();
  return detail?.row.id === selectedId ? shownHost(detail, live) : undefined;
}

export function setFilter(change: Partial<Filter>): void {
  const filter = { ...getState().filter, ...change };
  keptId = null;
  const shown = passing(getState().rows, filter);
  const { selectedId } = getState();
  setState({ filter, shown });
  if (shown.some(({ id }) => id === selectedId)) keptId = selectedId;
  else select(shown[0]?.id ?? null);
}

function merge({ rows: changed, unlisted }: SeedChanges): void {
  const { filter, progress, selectedId, shown: before } = getState();
  const finished = changed.filter((row) => !row.queued && rowsById.get(row.id)?.queued).length;
  for (const row of changed) {
    rowsById.set(row.id, row);
    idsByAddress.set(row.address, row.id);
  }
  for (const id of unlisted) rowsById.delete(id);
  const rows = [...rowsById.values()].sort((a, b) => a.id - b.id);
  const waiting = rows.reduce((sum, row) => sum + Number(row.queued), 0);
  const shown = passing(rows, filter);
  setState({ rows, shown, progress: { waiting, done: waiting ? progress.done + finished : 0 } });

  if (selectedId === null || unlisted.includes(selectedId)) {
    const place = before.findIndex(({ id }) => id === selectedId);
    select((shown[Math.max(place, 0)] ?? shown.at(-1))?.id ?? null);
  } else if (changed.some(({ id }) => id === selectedId)) select(selectedId);
}

/** Reads the rows that changed, whoever changed them. */
export const refresh = coalesced(async () => {
  for (let more = true; more; ) {
    const changes = await api.triage.changes(revision);
    if (changes.revision !== revision) merge(changes);
    ({ revision, more } = changes);
  }
});

async function reveal(id: number): Promise<void> {
  await refresh();
  if (!getState().shown.some((row) => row.id === id)) setFilter(NO_FILTER);
  select(id);
}

/** Runs the queue for as long as the page is open. */
export function workQueue(): void {
  api.queue
    .work(undefined, {
      onProgress({ running, live }) {
        setState(live ? { running, live } : { running });
        void attempt(refresh);
      },
    })
    .catch((error: unknown) => toast(messageOf(error), { tone: 'bad', action: { title: 'Resume', run: workQueue } }));
}

/** Loads the list. It rejects when the store is refused. */
export async function startTriage(): Promise<void> {
  onShowSeed(reveal);
  on('storeChanged', () => void attempt(refresh));
  await Promise.all([api.triage.open(), refresh()]);
}
