import { Pause, Play } from 'lucide-react';
import { describeRunProgress } from '../../../shared/wording/run-batch.ts';
import { Button, Spinner } from '../../ui/index.ts';
import { type RunState, startRun } from './jobs.ts';

/** The button that starts a run keeps its place, so that Pause never comes under the pointer. */
export function RunControls({ id, state, canResume }: { id: string; state?: RunState; canResume: boolean }) {
  return (
    <>
      {state && (
        <>
          <Spinner />
          <span className="figure">{state.waiting ? 'Waiting its turn' : describeRunProgress(state)}</span>
        </>
      )}
      {state && !state.inBatch && (
        <Button icon={Pause} onClick={state.pause}>
          Pause
        </Button>
      )}
      <Button variant="primary" icon={Play} keys="f" disabled={!!state} onClick={() => void startRun(id)}>
        {canResume ? 'Resume' : 'Full run'}
      </Button>
    </>
  );
}
