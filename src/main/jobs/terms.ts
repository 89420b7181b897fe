import { type Grants, grantsIn } from '../../shared/model/grants.ts';
import { type Limits, RUN_LIMITS } from '../../shared/model/limits.ts';
import { raisedBy } from '../../shared/model/look-further.ts';
import { SAMPLE_DOMAIN } from '../../shared/model/seed-address.ts';
import type { Source } from '../../shared/model/source.ts';
import type { SeedRequest } from '../../shared/model/triage.ts';
import { type LookKind, usualLimits } from '../../shared/model/usual-limits.ts';
import type { AuthorityOptions } from '../authority/authority.ts';
import type { JobContext } from './context.ts';

/** What looking further has added to a probe's limits. A Source takes only the time that its host needs. */
function deeperLimits({ settings }: JobContext, { deeper }: SeedRequest, isSource: boolean): Partial<Limits> {
  const raised = deeper ? raisedBy(deeper, settings.probeLimits) : {};
  if (isSource) return Object.fromEntries(Object.entries(raised).filter(([name]) => /^(timeout|maxTime)$/.test(name)));
  // With more requests it is no longer a quick probe, and takes the pace of a run.
  const { rps = RUN_LIMITS.rps } = settings.runLimits;
  return raised.maxRequests && !settings.probeLimits.rps ? { ...raised, rps } : raised;
}

/** Leadline serves the sample hosts itself, so practising on them need not wait for a polite pace. */
const samplePace = (address: string): Partial<Limits> =>
  URL.parse(address)?.hostname.endsWith(`.${SAMPLE_DOMAIN}`) ? { rps: 0 } : {};

/** A run or a survey may outlast the operator's word: a grant that it began with, or its Source. */
function revocation({ store }: JobContext, subject: Source | string, grants: Grants): string | undefined {
  const isSource = typeof subject !== 'string';
  if (isSource && !store.sources.idForScope(subject.scope)) return 'Its Source was removed, or pinned anew.';
  const address = isSource ? subject.site : subject;
  return grantsIn(grants).some((name) => !store.grants.of(address)[name]) ? 'A grant was withdrawn.' : undefined;
}

/** The terms of any look at a Source or an address. Ask just before the look: a grant may be withdrawn at any time. */
export function termsFor(context: JobContext, subject: Source | string, kind: LookKind): AuthorityOptions {
  const { store, settings, signal, resolve } = context;
  const isSource = typeof subject !== 'string';
  const seedId = isSource ? store.sources.localFacts(subject.id).seedId : store.seeds.idOf(subject);
  const request = seedId ? store.seeds.requestOf(seedId) : {};
  const deeper = kind === 'probe' ? deeperLimits(context, request, isSource) : {};
  const address = isSource ? subject.site : subject;
  const grants = store.grants.of(address);
  return {
    limits: { ...usualLimits(settings, kind), ...deeper, ...samplePace(address), ...context.limits },
    grants,
    revoked: kind === 'probe' ? undefined : () => revocation(context, subject, grants),
    ledBy: (isSource ? subject : request).ledBy,
    contact: settings.contact,
    waits: store.waits,
    onRobots: kind === 'run' ? (origin, { text }) => store.robots.keep(origin, text) : undefined,
    signal,
    resolve,
  };
}
