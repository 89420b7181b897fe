import { create } from 'zustand';
import type { NextUndo, UndoStep } from '../../shared/model/undo.ts';
import { inert } from '../../shared/wording/format.ts';
import { api } from '../api.ts';
import { inOrder } from '../app/in-order.ts';
import { show, usePlace } from '../app/navigation.ts';
import { Dialog, DialogButtons, formatMoment, toast } from '../ui/index.ts';
import { showSeed } from './seeds.ts';

/** The view in which this page made each step. */
const madeIn = new Map<number, string>();
const useAsking = create<{ step?: NextUndo }>(() => ({}));

async function takeBack(id: number, confirmed: boolean): Promise<void> {
  const { what, left, seedId, sourceId } = await api.triage.undo({ id, confirmed });
  if (sourceId) show('sources', sourceId);
  else if (seedId && usePlace.getState().view === 'triage') await showSeed(seedId);
  toast([`Undone: ${what}`, ...left].join(' '), { tone: left.length ? 'bad' : 'good' });
}

/** What was done elsewhere, or since the step that was `shown`, may not be what the operator means, so it is named first. */
const undoShown = (shown?: UndoStep): Promise<unknown> =>
  inOrder(async () => {
    const step = await api.triage.nextUndo();
    if (!step) return toast('There is nothing to undo.');
    const isMeant = madeIn.get(step.id) === usePlace.getState().view && step.id === (shown ?? step).id;
    if (isMeant && !step.caution) await takeBack(step.id, false);
    else useAsking.setState({ step });
  });

export const undo = (): Promise<unknown> => undoShown();

/** Says what was done, and offers to take it back. */
export function done(step: UndoStep | null | undefined): void {
  if (!step) return;
  madeIn.set(step.id, usePlace.getState().view);
  toast(step.what, { action: { title: 'Undo', keys: 'u', run: () => undoShown(step) } });
}

export function UndoDialog() {
  const { step } = useAsking();
  if (!step) return null;
  const close = (): void => useAsking.setState({ step: undefined });
  const submit = (): void => {
    close();
    void inOrder(() => takeBack(step.id, true));
  };
  const actions = (
    <DialogButtons verb="Undo it" onCancel={close} danger={!!step.caution} focus={step.caution ? 'cancel' : 'submit'} />
  );
  return (
    <Dialog title="Undo this?" onClose={close} onSubmit={submit} actions={actions}>
      <div>
        <strong className="break">{inert(step.what)}</strong>
        <p className="muted small">{formatMoment(step.at)}</p>
      </div>
      {step.caution && <p className="break">{step.caution} The runs stay, and return if the site is promoted again.</p>}
    </Dialog>
  );
}
