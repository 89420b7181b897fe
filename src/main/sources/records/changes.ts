import type { ChangesOverview } from '../../../shared/model/changes.ts';
import { COLUMN_NAMES } from '../../../shared/model/columns.ts';
import { headingsOf } from '../../../shared/model/fields.ts';
import { type FinishedRun, isFinished, type Run } from '../../../shared/model/runs.ts';
import type { Store } from '../../store/store.ts';
import { writtenOfSources } from '../fields.ts';
import { sourceNamed } from '../pin.ts';
import { compareRuns } from './comparison.ts';
import type { Listing } from './listing.ts';
import { areAlike, isWhole, reachedAsFar } from './proof.ts';
import { labelled, type Selection } from './selection.ts';

const CSV_COLUMNS = ['source', 'change', ...COLUMN_NAMES, 'offsite', 'was', 'newlySeen', 'seenAt'];

const CAVEATS = {
  notRun: 'Not run yet',
  notRunSince: 'Not run since then',
  failed: 'The latest run failed',
  first: 'A first run, with nothing to compare it with',
  afresh: 'The strategy, scope or --documents changed, so comparing starts afresh',
  missed: 'Earlier runs were cut short, so what they lack is not taken for new',
  floor: 'The latest run is a floor, and proves no removal',
  version: 'The strategy has a new version, so nothing is proved added or removed',
};

interface SourceChanges {
  /** Nothing where no runs were compared. */
  changes?: Selection;
  caveats: Partial<Record<keyof typeof CAVEATS, boolean>>;
}

/** Of runs listed newest first, those that still count: a whole run has the last word on all before it. */
function backToWhole(runs: FinishedRun[]): FinishedRun[] {
  return runs.slice(0, runs.findIndex(isWhole) + 1 || undefined);
}

/** Of the runs like the latest, those of the period and those before it, newest first. `afresh` says that only unlike ones came before. */
function runsAround(history: Iterable<Run>, since: string | undefined) {
  // A run that was stopped by hand is no week of its own.
  const isRecent = (run: FinishedRun): boolean => (since ? run.startedAt >= since : run.stoppedBy === 'cancelled');
  const recent: FinishedRun[] = [];
  const earlier: FinishedRun[] = [];
  let anyUnlike = false;
  for (const run of history) {
    if (!isFinished(run)) continue;
    const [latest] = recent;
    if (latest && !areAlike(run, latest)) anyUnlike = true;
    else if (!latest || (!earlier.length && isRecent(run))) recent.push(run);
    else if (earlier.push(run) && isWhole(run)) break;
  }
  return { recent, earlier, afresh: anyUnlike && !earlier.length };
}

/** Whether one of the earlier runs would have seen an address, had it been there. */
const canTellNew = (earlier: FinishedRun[], latest: FinishedRun): boolean =>
  earlier.some((run) => isWhole(run) || reachedAsFar(run, latest));

function changesBetween(
  store: Store,
  latest: FinishedRun,
  recent: FinishedRun[],
  earlier: FinishedRun[],
): SourceChanges {
  const later = backToWhole(recent);
  const { added, changed, missing } = compareRuns(store, later, earlier);
  const oneVersion = [...later, ...earlier].every((run) => run.strategyVersion === latest.strategyVersion);
  const withOffsite = earlier.filter((run) => !run.earlyFields);
  const news = added.flatMap((part) => {
    const witnesses = part.chunk.offsite ? withOffsite : earlier;
    const newlySeen = !(oneVersion && witnesses.some(isWhole)) || undefined;
    return canTellNew(witnesses, latest) ? labelled([part], { change: 'added', newlySeen }) : [];
  });
  const removed = oneVersion && later.some(isWhole) ? missing() : [];
  return {
    changes: [...news, ...labelled(changed, { change: 'changed' }), ...labelled(removed, { change: 'removed' })],
    caveats: {
      missed: added.length > 0 && !canTellNew(earlier, latest),
      floor: !isWhole(latest),
      version: !oneVersion && isWhole(latest),
    },
  };
}

function changesOfSource(store: Store, id: string, since?: string): SourceChanges {
  const last = store.runs.newestFirst(id).find(({ state }) => state !== 'running');
  if (!last) return { caveats: { notRun: true } };
  const failed = !isFinished(last);
  // Without a date, going further back would give last week's changes again.
  if (since ? last.startedAt < since : failed) return { caveats: { failed, notRunSince: !failed } };
  const { recent, earlier, afresh } = runsAround(store.runs.newestFirst(id), since);
  const [latest] = recent;
  if (!latest || (since && latest.startedAt < since)) return { caveats: { failed } };

  // If no run before the date can tell what is new, the first that can is the starting point.
  while (recent.length > 1 && !canTellNew(earlier, latest)) earlier.unshift(...recent.splice(-1));
  if (!earlier.length) return { caveats: { failed, afresh, first: !afresh } };
  const { changes = [], caveats } = store.read(() => changesBetween(store, latest, recent, backToWhole(earlier)));
  return {
    changes: labelled(changes, { seenAt: latest.startedAt }),
    caveats: { ...caveats, failed, afresh },
  };
}

export interface ChangesQuery {
  /** Without any, every Source. */
  ids?: string[];
  /** A moment in UTC. Without it, each Source's latest run is held against those before. */
  since?: string;
}

/** What was added, changed and removed, Source by Source. */
export function changesOf(store: Store, { ids = [], since }: ChangesQuery) {
  const written = writtenOfSources(store);
  const sources = ids.length ? [...new Set(ids)].map((id) => sourceNamed(store, id).id) : [...written.keys()].sort();
  const outcomes = sources.map((source) => {
    const fields = written.get(source)?.fields ?? {};
    const outcome: SourceChanges = changesOfSource(store, source, since);
    return { source, fields, ...outcome };
  });
  const overview: ChangesOverview = {
    sources: sources.length,
    compared: outcomes.filter(({ changes }) => changes).length,
    caveats: Object.entries(CAVEATS).flatMap(([name, message]) => {
      const concerned = outcomes.filter(({ caveats }) => caveats[name as keyof typeof CAVEATS]);
      return concerned.length ? { message, sources: concerned.map(({ source }) => source) } : [];
    }),
  };
  const listing: Listing = {
    selection: outcomes.flatMap(({ changes = [], source, fields }) => labelled(changes, { source, fields })),
    columns: CSV_COLUMNS,
    headings: headingsOf(outcomes.map(({ fields }) => fields)),
    floors: [],
  };
  return { listing, overview };
}
