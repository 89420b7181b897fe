import { COVERAGE_STATUSES, type CoverageRow, type CoverageStatus } from '../../shared/model/coverage.ts';
import { byPromise, type Crumb } from '../../shared/model/crumbs.ts';
import { hostOf, withoutWww } from '../../shared/model/host.ts';
import type { SourceRow } from '../../shared/model/source.ts';
import type { SeedRow } from '../../shared/model/triage.ts';
import { ASKS } from '../../shared/wording/coverage.ts';
import { describeOpenPlaces } from '../../shared/wording/sources.ts';
import type { Store } from '../store/store.ts';

type Standing = Pick<CoverageRow, 'status' | 'next' | 'ask' | 'crumb'>;

export const rankOf = ({ status }: Standing): number => COVERAGE_STATUSES.indexOf(status);

type LeadFrom = (address: string) => Crumb | undefined;

/** Beside a Source, a seed that stands so holds records that the body lacks. */
const OUTSTANDING: CoverageStatus[] = ['undecided', 'crumb', 'closed', 'blocked'];

const toFollow = ({ url, pages }: Crumb, from: string): Standing => ({
  status: 'crumb',
  next: `Follow ${url}`,
  crumb: { url, ledBy: pages[0] ?? from },
});

function ofSource({ id, drifted, failed, ranAt, paused, count, offsite }: SourceRow): Standing {
  if (failed) return { status: 'failing', next: `The latest run of ${id} failed.` };
  if (drifted) return { status: 'failing', next: `${id} has drifted. Accept or dismiss that in Sources.` };
  if (!ranAt) return { status: 'not-run', next: `Run ${id}.` };
  if (paused) return { status: 'partly', next: `The run of ${id} is paused. Resume it.` };
  return count || offsite
    ? { status: 'covered' }
    : { status: 'failing', next: `The latest run of ${id} found nothing.` };
}

/** What a promoted seed has beside its Sources: other places, or the link to a vendor's portal on a body's own site. */
function ofPromoted(seed: SeedRow, leadFrom: LeadFrom): Standing {
  const places = seed.openPlaces;
  if (places.length) return { status: 'undecided', next: describeOpenPlaces(places) };
  const lead = seed.parentId === null ? leadFrom(seed.address) : undefined;
  return lead?.hint && lead.via !== 'script' ? toFollow(lead, seed.address) : { status: 'covered' };
}

/** A body is covered only once all its Sources are, and its seeds have nothing more. */
export function standingOfBody(sources: SourceRow[], ofSeeds: Standing[]): Standing {
  const [worst] = sources
    .map(ofSource)
    .sort((a, b) => Number(b.status === 'failing') - Number(a.status === 'failing') || rankOf(b) - rankOf(a));
  if (!worst) return ofSeeds[0] ?? { status: 'no-host', next: 'Add its site to your list, and open that again.' };
  const more = worst.status === 'covered' && ofSeeds.find(({ status }) => OUTSTANDING.includes(status));
  return more ? { ...more, status: 'partly' } : worst;
}

function ofSeed(seed: SeedRow, leadFrom: LeadFrom): Standing {
  const { outcome, standing, address, strategy } = seed;
  const host = hostOf(address);
  if (seed.queued) return { status: 'waiting', next: 'It is in the queue.' };
  if (!outcome) return { status: 'waiting', next: 'Investigate it.' };
  if (outcome === 'unreachable')
    return { status: 'unreachable', next: `${host} did not answer. Check the address, or retry it.` };
  if (outcome === 'blocked')
    return { status: 'blocked', next: `A bot wall answers for ${host}.`, ask: ASKS.blocked(host) };
  if (outcome === 'recognised' && standing !== 'rejected') {
    if (seed.caveat === 'closed')
      return { status: 'closed', next: `robots.txt forbids what ${strategy} would read.`, ask: ASKS.closed(host) };
    return {
      status: 'undecided',
      next: seed.serious ? `Read the warning on ${strategy}, then decide.` : `Promote or reject ${strategy}.`,
    };
  }
  const lead = leadFrom(address);
  if (lead) return toFollow(lead, address);
  if (outcome === 'unrecognised' && seed.caveat === 'closed')
    return { status: 'closed', next: 'robots.txt forbids every further look.', ask: ASKS.closed(host) };
  if (outcome === 'unrecognised' && seed.caveat)
    return { status: 'unreachable', next: `${host} did not answer all that it was asked. Retry it.` };
  if (outcome === 'refused')
    return { status: 'nothing', next: `${host} only answers searches.`, ask: ASKS.refused(host) };
  if (outcome === 'wrong-address')
    return {
      status: 'nothing',
      next: 'It leads to a host that is ignored, or listed apart. Put that host in this row.',
    };
  return { status: 'nothing', next: 'Paste an inner page, or survey the host.' };
}

/** Gives a site's most promising crumb that is neither ignored nor in the list already. */
function leadFinder(store: Store): LeadFrom {
  const byHost = Map.groupBy(store.crumbs.leads(), ({ from }) => from);
  const isOpen = ({ host, url }: Crumb): boolean =>
    store.seeds.idOf(url) === undefined && store.crumbs.standingOf(host).standing !== 'ignored';
  return (address) =>
    byHost
      .get(withoutWww(hostOf(address)))
      ?.map(({ crumb }) => crumb)
      .sort(byPromise)
      .find(isOpen);
}

/** Gives where a seed stands. The crumbs are read once, for all seeds. */
export function seedJudge(store: Store): (seed: SeedRow) => Standing {
  const leadFrom = leadFinder(store);
  return (seed) => (seed.standing === 'promoted' ? ofPromoted(seed, leadFrom) : ofSeed(seed, leadFrom));
}
