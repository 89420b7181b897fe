import { attempt, toast } from '../../ui/index.ts';
import { type Host, hostOf, useTriage } from './state.ts';
import { loadDetail, refresh, select } from './sync.ts';

const UNDO_DEPTH = 200;
const undoable: { what: string; seedId: number | undefined; undo: () => Promise<unknown> }[] = [];
let lastTurn: Promise<unknown> = Promise.resolve();

/** Keys may come faster than answers. Each waits for the one before, and none acts behind a dialog that it opened. */
export function inTurn(work: () => unknown): Promise<unknown> {
  lastTurn = lastTurn.then(() => attempt(() => (useTriage.getState().dialog ? undefined : work())));
  return lastTurn;
}

/** The selected host, never the one that the panes are about to leave. */
export async function currentHost(): Promise<Host | undefined> {
  if (useTriage.getState().detail?.row.id !== useTriage.getState().selectedId) await loadDetail();
  const { detail, live } = useTriage.getState();
  return detail && hostOf(detail, live);
}

/** Makes `work` a command on the selected host. The next command sees what it changed. */
export const onHost = (work: (host: Host) => unknown) => (): Promise<unknown> =>
  inTurn(async () => {
    const host = await currentHost();
    if (host) await work(host);
  });

/** Shows what was just written, without waiting to be told of it. */
export async function catchUp(): Promise<void> {
  await Promise.all([refresh(), loadDetail()]);
}

export const undo = (): Promise<unknown> =>
  inTurn(async () => {
    const last = undoable.pop();
    if (!last) return toast('There is nothing to undo.');
    await last.undo();
    if (last.seedId) select(last.seedId);
    await catchUp();
    toast(`Undone: ${last.what}`);
  });

/** Says what was done, and offers to take it back. */
export function done(what: string, seedId: number | undefined, takeBack: () => Promise<unknown>): void {
  if (undoable.push({ what, seedId, undo: takeBack }) > UNDO_DEPTH) undoable.shift();
  toast(what, { action: { title: 'Undo', keys: 'u', run: undo } });
}
