import { PROBE_LIMITS } from '../../shared/model/limits.ts';
import type { QuotedResponse, Report } from '../../shared/model/report.ts';
import { parseSeedAddress } from '../../shared/model/seed-address.ts';
import { Authority } from '../authority/authority.ts';
import { Denied, type Fetched, isRequestError, RequestFailed } from '../authority/messages.ts';
import { Draft } from './draft.ts';
import type { InvestigateOptions } from './options.ts';
import type { Stage } from './stage.ts';

export type { InvestigateOptions, SeedStage } from './options.ts';

export interface Investigation {
  report: Report;
  /** The responses that its evidence quotes. */
  responses: QuotedResponse[];
}

async function isWall(response: Fetched): Promise<boolean> {
  const [{ detectWall }, { Page }] = await Promise.all([import('../page/bot-walls.ts'), import('../page/page.ts')]);
  return detectWall(new Page(response)) !== undefined;
}

/**
 * Seed, recognitions, probe, checks and crumbs for one host. Whatever the host does is a finding, never a throw.
 * A `stage` takes the probe's place.
 */
export async function investigate(
  typed: string,
  options: InvestigateOptions = {},
  stage?: Stage,
): Promise<Investigation> {
  const authority = new Authority({ ...options, limits: { ...PROBE_LIMITS, ...options.limits }, isWall });
  const draft = new Draft(typed, authority);
  try {
    const address = parseSeedAddress(typed);
    if ('problem' in address) throw new RequestFailed('invalid-address', `This is no address: ${address.problem}.`);
    draft.seed.final = address.url.href;
    // The parsers and strategies load while the first requests are on their way.
    const [arrival, { examine }] = await Promise.all([
      authority.arrive(address),
      authority.underWay.then(() => import('./examine.ts')),
    ]);
    await examine(arrival, authority, draft, options, stage);
  } catch (error) {
    if (!isRequestError(error)) throw error;
    const denied = error instanceof Denied;
    const cause = denied && error.reason === 'cancelled' ? 'cancelled' : 'limit';
    draft.failure = denied ? { cause, message: error.message } : error.failure;
  } finally {
    authority.close();
  }
  return { report: draft.report(), responses: draft.responses() };
}
