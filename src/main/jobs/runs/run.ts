import { RUN_LIMITS } from '../../../shared/model/limits.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import type { Report } from '../../../shared/model/report.ts';
import { type EndedRun, type RunFailure, type RunResult } from '../../../shared/model/runs.ts';
import { parseSeedAddress, seedKey } from '../../../shared/model/seed-address.ts';
import type { Source } from '../../../shared/model/source.ts';
import { distinctWarnings, shownIn, warningsFor } from '../../../shared/model/warnings.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { investigate } from '../../investigation/investigate.ts';
import type { Rechecked } from '../../sources/drift.ts';
import { asPinned, type LookOptions } from '../../sources/pin.ts';
import type { Store } from '../../store/store.ts';
import { FILE_CHECK } from './ask-files.ts';
import { endRun } from './end-run.ts';
import { Observer } from './observer.ts';
import { Past } from './past.ts';
import { type RunChoices, RunStage } from './run-stage.ts';

/** Aborting `signal` pauses the run: it ends as a floor, stopped by `cancelled`, and the next goes on from there. */
export interface RunOptions extends LookOptions, RunChoices {
  /** Aborts when whoever was reading its addresses has gone. If that cuts the run short, it keeps nothing. */
  unread?: AbortSignal;
  /** Its Source's page has just been found elsewhere, and is not looked for again. */
  hasMoved?: boolean;
}

/** The Source that an id or an address names, or else the address. */
export function targetOf(store: Store, typed: string): Source | string {
  const named = store.sources.get(typed);
  if (named) return named;
  // A mistyped id must not be sent out as a host name.
  if (/^[\w-]*$/.test(typed)) throw new Refusal(`There is no Source named "${typed}". For a host, start with http://.`);
  const address = parseSeedAddress(typed);
  if ('problem' in address) throw new Refusal(`"${typed}" is no Source, and no address: ${address.problem}.`);
  const { host, href } = address.url;
  return store.sources.onHost(host).find(({ site, scope }) => site === href || scope === href) ?? typed.trim();
}

function endingOf(report: Report, result: RunResult | undefined, look: Rechecked | undefined): RunResult | RunFailure {
  const { source, found = [] } = look ?? {};
  const warnings = distinctWarnings([
    ...(source?.warnings ?? []),
    ...warningsFor(report, report.probe ? shownIn(report) : undefined),
  ]);
  if (!result) return { state: 'failed', reason: found[0]?.message ?? look?.doubt ?? report.summary, warnings };
  // An empty answer from a site that had addresses is a fault somewhere, and never proof that they have gone.
  const doubt =
    !result.count && !result.offsiteCount && !result.truncated && found.find(({ code }) => code === 'drift-collapsed');
  const unproved = doubt && ({ truncated: true, stoppedBy: 'unverified', stoppedBecause: doubt.message } as const);
  return { ...result, ...unproved, warnings, usage: report.usage };
}

/** Walks a Source's pinned strategy, or the best one for a bare address, and stores every address. */
export async function fullRun(store: Store, target: Source | string, options: RunOptions = {}): Promise<EndedRun> {
  const [source, site] = typeof target === 'string' ? [undefined, target] : [target, target.site];
  const limits = { ...RUN_LIMITS, ...options.limits };
  const owner = { source: source?.id ?? null, site: seedKey(site) };
  if (source) store.histories.rebuild(source.id);
  const run = store.runs.begin(owner.source, owner.site, limits);
  try {
    const observer = source && new Observer(() => store.histories.of(source.id));
    const past = new Past(store, store.runs.siblingsOf(owner), source);
    const stage = new RunStage(run, source, past, options, observer);
    const terms = { ...(source ? asPinned(source, options) : options), limits, patient: true };
    const { report } = await investigate(site, terms, stage.walk);
    if (options.unread?.aborted && stage.result?.stoppedBy === 'cancelled')
      return run.abandon('Nothing was reading its addresses.');
    // Paused before its walk began, it says nothing of the site.
    if (!stage.result && (options.signal?.aborted || options.revoked?.()))
      return run.abandon('It was stopped before it began to walk.');
    if (source && !stage.result && !options.hasMoved) {
      const { followMovedPage, hasLostItsPage } = await import('./moved-page.ts');
      const moved = hasLostItsPage(source, report) && (await followMovedPage(store, source, terms));
      if (moved) {
        run.abandon('Its page has moved.');
        return await fullRun(store, moved, { ...options, hasMoved: true });
      }
    }
    const { recordLook } = await import('../../sources/drift.ts');
    observer?.addPortals(report);
    // A file's trouble says nothing of whether the pin holds.
    report.ledger = report.ledger.filter(({ purpose }) => purpose !== FILE_CHECK);
    return store.write(() => {
      const look = source ? recordLook(store, source, report) : undefined;
      if (!look) store.crumbs.record(report);
      return endRun(store, run, endingOf(report, stage.result, look), observer?.seen);
    });
  } catch (error) {
    throw new Refusal(`The run was interrupted: ${messageOf(error)}. Earlier runs are intact.`, { cause: error });
  } finally {
    run.release();
  }
}
