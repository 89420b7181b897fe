import { BATCH_WORDS, COST } from '../../shared/model/survey-words.ts';
import { Batch, type Candidate, type Finding, type Trial, Uncalibrated } from './batch.ts';
import { checkPublishable, Halt, haltReason } from './halt.ts';
import type { Surveying } from './phase.ts';

/**
 * Runs a trial in batches that the requests left are sure to pay for. `prepare` finishes staging a batch's findings, and
 * gives the function that publishes them. Calls `onTried` with how many of each batch were compared.
 */
export async function runTrial<C extends Candidate>(
  { authority, state, prober }: Surveying,
  trial: Trial<C>,
  prepare: (findings: Finding<C>[]) => Promise<() => void>,
  onTried: (count: number) => void,
): Promise<void> {
  const cost = COST[trial.kind];
  const waiting = [...trial.candidates];
  try {
    while (waiting.length) {
      const affordable = Math.floor((authority.requestsLeft - cost.batch) / cost.candidate);
      if (affordable < 1) throw new Halt('max-requests');
      const candidates = waiting.splice(0, Math.min(affordable, BATCH_WORDS));
      const batch = new Batch(prober, trial);
      const findings = await batch.run(candidates, authority.limits.concurrency).finally(() => prober.checkAccess());
      const publish = await prepare(findings);
      checkPublishable(authority);
      publish();
      state.commit({ skipped: batch.skipped });
      onTried(candidates.length - batch.unanswered.size);
    }
  } catch (error) {
    const why = error instanceof Uncalibrated ? error.why : { reason: haltReason(error) };
    state.commit({ skipped: [{ url: trial.label, ...why }] });
    if (!(error instanceof Uncalibrated)) throw error;
    if (why.reason === 'blocked') throw new Halt('blocked');
  }
}
