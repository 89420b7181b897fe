import type { Verdict } from '../../../shared/model/coverage.ts';
import { hostOf } from '../../../shared/model/host.ts';
import type { SeedRow } from '../../../shared/model/triage.ts';
import { ASK_KEEPER, ASKS } from '../../../shared/wording/coverage.ts';
import type { Store } from '../../store/store.ts';
import { resultOf } from '../results.ts';
import type { Leads } from './leads.ts';

const LOOK_DEEPER = 'Put the page of its records in your list, or survey the host.';

const verdict = (status: Verdict['status'], cause: string, next: string, ask?: string): Verdict => ({
  status,
  cause,
  next,
  ask,
});

function onRecognised({ address, strategy, caveat, serious }: SeedRow): Verdict {
  if (caveat === 'closed')
    return verdict(
      'closed',
      `robots.txt forbids what ${strategy} would read.`,
      ASK_KEEPER,
      ASKS.closed(hostOf(address)),
    );
  return serious
    ? verdict(
        'undecided',
        `${strategy} answers here, with a serious warning.`,
        'Read the warning in Triage, then decide.',
      )
    : verdict('undecided', `${strategy} answers here, and is no Source yet.`, 'Promote or reject it.');
}

function onUnrecognised({ address, outcome, caveat, standing }: SeedRow): Verdict {
  const host = hostOf(address);
  if (outcome === 'unrecognised' && caveat === 'closed')
    return verdict('closed', 'robots.txt forbids every further look.', ASK_KEEPER, ASKS.closed(host));
  if (outcome === 'unrecognised' && caveat)
    return verdict('unreachable', `${host} did not answer all that it was asked.`, 'Retry it.');
  if (outcome === 'refused')
    return verdict('nothing', `${host} only answers searches.`, 'Ask its keeper for the records.', ASKS.refused(host));
  if (outcome === 'wrong-address')
    return verdict(
      'nothing',
      'It leads to a host that was dismissed, ignored or removed.',
      'Put that host in this row.',
    );
  if (standing === 'rejected') return verdict('nothing', 'You rejected what was found here.', LOOK_DEEPER);
  return verdict('nothing', `No records were found on ${host}.`, LOOK_DEEPER);
}

/** What stands between a seed and a Source. A promoted seed is `covered` unless it has places that no Source reads. */
export function verdictOnSeed(store: Store, leads: Leads, bodyId: number, seed: SeedRow): Verdict {
  const { outcome, standing, address } = seed;
  const host = hostOf(address);
  if (standing === 'promoted') {
    const places = seed.openPlaces;
    if (!places.length) return { status: 'covered' };
    return verdict('undecided', 'It has more records, in no Source yet.', `Promote or reject ${places.join(' and ')}.`);
  }
  if (seed.queued) return verdict('waiting', `${host} is in the queue.`, 'Let the queue finish.');
  if (!outcome) return verdict('waiting', `${host} has not been investigated.`, 'Investigate it.');
  if (outcome === 'unreachable')
    return verdict(
      'unreachable',
      resultOf(store, seed)?.summary ?? `${host} did not answer.`,
      'Check the address, or retry it.',
    );
  if (outcome === 'blocked')
    return verdict('blocked', `A bot wall answers for ${host}.`, ASK_KEEPER, ASKS.blocked(host));
  if (outcome === 'recognised' && standing !== 'rejected') return onRecognised(seed);
  return leads.best(bodyId, leads.placesOf(seed)) ?? onUnrecognised(seed);
}
