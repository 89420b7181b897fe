import type { Written } from '../store/records/history-rows.ts';
import type { Store } from '../store/store.ts';

/** Called within the write that ends a Source's run, once its rows are stored and before they are counted. */
export function afterRun(_store: Store, _run: Written & { source: string }): void {}
