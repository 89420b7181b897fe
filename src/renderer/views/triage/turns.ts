import { show } from '../../app/navigation.ts';
import { attempt, toast } from '../../ui/index.ts';
import { type Host, useTriage } from './state.ts';
import { currentHost, refresh, select } from './sync.ts';

const UNDO_DEPTH = 200;
const undoable: { what: string; seedId: number | undefined; undo: () => Promise<unknown> }[] = [];
let lastTurn: Promise<unknown> = Promise.resolve();

/** Keys may come faster than answers. Each waits for the one before, and none acts behind a dialog that it opened. */
export function inTurn(work: () => unknown): Promise<unknown> {
  lastTurn = lastTurn.then(() => attempt(() => (useTriage.getState().dialog ? undefined : work())));
  return lastTurn;
}

/** Makes `work` a command on the selected host. The next command sees what it changed. */
export const onHost = (work: (host: Host) => unknown) => (): Promise<unknown> =>
  inTurn(async () => {
    const host = await currentHost();
    if (host) await work(host);
  });

export const undo = (): Promise<unknown> =>
  inTurn(async () => {
    const last = undoable.pop();
    if (!last) return toast('There is nothing to undo.');
    await last.undo();
    await refresh();
    if (last.seedId) {
      select(last.seedId);
      show('triage');
    }
    toast(`Undone: ${last.what}`);
  });

/** Says what was done, and offers to take it back. */
export function done(what: string, seedId: number | undefined, takeBack: () => Promise<unknown>): void {
  if (undoable.push({ what, seedId, undo: takeBack }) > UNDO_DEPTH) undoable.shift();
  toast(what, { action: { title: 'Undo', keys: 'u', run: undo } });
}
