import type { SourceDetail } from '../../shared/contract/sources.ts';
import { nameIn } from '../../shared/model/fields.ts';
import type { UnfinishedBatch } from '../../shared/model/run-batch.ts';
import type { Run } from '../../shared/model/runs.ts';
import type { RemovedSource, SourceListing } from '../../shared/model/source.ts';
import { writtenOfSource, writtenOfSources } from '../sources/fields.ts';
import { sourceNamed } from '../sources/pin.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './context.ts';

/** Every Source with the analyst's columns, in the order of their names. */
export function sourceListing({ store }: JobContext): SourceListing {
  const written = writtenOfSources(store);
  const sources = store.sources.rows().map((row) => ({ ...row, fields: written.get(row.id)?.fields ?? {} }));
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const names = new Map(sources.map((row) => [row, nameIn(row.fields) ?? row.id]));
  sources.sort((a, b) => compare(names.get(a) ?? '', names.get(b) ?? ''));
  return { sources, removed: store.sources.removed() };
}

export const sourceDetail = ({ store }: JobContext, id: string): SourceDetail => ({
  source: sourceNamed(store, id),
  ...store.sources.localFacts(id),
  runs: store.runs.ofSource(id),
  canResume: store.runs.canResume(id),
  ...writtenOfSource(store, id),
});

export const runsLeftBy = (store: Store, { id, site }: Pick<RemovedSource, 'id' | 'site'>): Run[] =>
  store.runs.leftBy(id).filter((run) => run.site === site);

/** The batch that can go on, unless one of its Sources has been removed since. */
export function unfinishedBatch({ store }: JobContext): UnfinishedBatch | null {
  const { ids, lapsed } = store.runs.batches.latest() ?? {};
  if (!ids?.every((id) => store.sources.get(id))) return null;
  return { ids: ids.length ? ids : undefined, lapsed: lapsed || undefined };
}
