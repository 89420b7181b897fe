import { identityOf } from '../history/identity.ts';
import type { Written } from '../store/records/history-rows.ts';
import type { Store } from '../store/store.ts';
import { refile } from './refile.ts';

/** A file's correction goes with it to its new address. */
function followMoves(store: Store, source: string, moved: Written['moved']): void {
  const ids = new Map(moved.map(({ from, id }) => [from, id]));
  const list = store.corrections.of(source).map((correction) => {
    const id = correction.of === 'file' && ids.get(identityOf(correction.match));
    return { ...correction, match: (id && store.records.get(id)?.url) || correction.match };
  });
  if (list.length) store.corrections.set(source, list);
}

/** Called within the write that ends a Source's run, once its rows are stored and before they are counted. */
export function afterRun(store: Store, { source, moved }: Written & { source: string }): void {
  if (moved.length) followMoves(store, source, moved);
  refile(store, source);
}
