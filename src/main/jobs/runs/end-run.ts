import { type EndedRun, isFinished, type RunFailure, type RunResult } from '../../../shared/model/runs.ts';
import type { Observations } from '../../history/model.ts';
import { afterRun } from '../../records/after-run.ts';
import type { OpenRun } from '../../store/runs/open-run.ts';
import type { Store } from '../../store/store.ts';

/** Ends a run and adds what it saw to its Source's history, in one write, so that a kill leaves both or neither. */
export function endRun(store: Store, run: OpenRun, ending: RunResult | RunFailure, seen?: Observations): EndedRun {
  return store.write(() => {
    const ended = run.end(ending);
    const { source } = ended;
    if (source && seen && isFinished(ended)) {
      store.histories.add(ended, seen, (written) => afterRun(store, { source, ...written }));
    }
    return ended;
  });
}
