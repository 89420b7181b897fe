import type { Limits } from '../../shared/model/limits.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import { parseSeedAddress } from '../../shared/model/seed-address.ts';
import { type Permission, type Probing, SURVEY_LIMITS, type Survey } from '../../shared/model/survey.ts';
import { PARAMETER_PAGES, permissionNeeded } from '../../shared/model/survey-words.ts';
import { Authority, type AuthorityOptions } from '../authority/authority.ts';
import { type Fetched, RequestFailed } from '../authority/messages.ts';
import { isWebAddress } from '../authority/scope.ts';
import { isHostsTrouble } from '../authority/statuses.ts';
import { detectWall } from '../page/bot-walls.ts';
import { Page } from '../page/page.ts';
import { Readers } from '../threads/readers.ts';
import { shown } from './addresses.ts';
import { bodyOf, Crawl, headOf } from './crawl.ts';
import { discoverDirectories } from './directories.ts';
import { checkPublishable, haltReason } from './halt.ts';
import { scrub } from './marker.ts';
import pageReading from './page-reading.task.ts';
import type { PageSummary } from './page-summary.ts';
import { discoverParameters } from './parameters.ts';
import type { Surveying } from './phase.ts';
import { Prober } from './prober.ts';
import { State } from './state.ts';

const UPDATE_MS = 400;
const CHECKPOINT_MS = 3000;

export interface SurveyOptions extends Omit<AuthorityOptions, 'limits'>, Probing {
  /** Laid over the survey's limits. */
  limits?: Partial<Limits>;
  /** Needed for either kind of discovery. */
  permission?: Permission;
  /** The survey so far, a few times a second. */
  onUpdate?: (survey: Survey) => void;
  /** The survey so far, before its first request and every few seconds after. */
  onCheckpoint?: (survey: Survey) => void;
}

type Address = { url: URL; schemeGiven: boolean };
type Progress = Pick<Survey, 'seed' | 'outcome' | 'problem' | 'failure' | 'phase' | 'coverage'>;

/** Reads a typed host, or says why it is none. */
export function surveyAddress(typed: string): Address {
  const address = parseSeedAddress(typed);
  if ('problem' in address) throw new Refusal(`This is no address: ${address.problem}.`);
  return address;
}

function checkPermission({ url }: Address, options: SurveyOptions, { maxRequests }: Limits): void {
  const { permission } = options;
  const { phases, requests } = permissionNeeded(options, maxRequests);
  const covers = permission?.host === url.host && permission.requests >= requests;
  if (phases.every((phase) => covers && permission.phases.includes(phase))) return;
  throw new Refusal(`Discovery sends requests that no page links to. Confirm that you may probe ${url.host}.`);
}

/** Fetches and publishes the seed, and notes in `progress` why the host cannot be surveyed, if it cannot. */
async function arrive(address: Address, surveying: Surveying, progress: Progress): Promise<Fetched> {
  const { authority, crawl, readers, state } = surveying;
  const { reply, hops } = await authority.arrive(address);
  progress.seed.final = reply.url;
  const response = await bodyOf(reply, authority.limits.maxParseBytes);
  if (response.broken) throw response.broken;
  const [reading, robots] = await Promise.all([readers.read(response), authority.robots]);
  checkPublishable(authority);
  state.robotsUnreadable = authority.permits(robots, new URL(reply.url)) ? undefined : robots.unreadable;
  crawl.begin({ head: headOf(response), reading }, hops, robots);
  Object.assign(progress, judgeSeed(response, reading, surveying));
  return response;
}

function judgeSeed(
  reply: Fetched,
  reading: PageSummary,
  { state, authority }: Surveying,
): Partial<Progress> | undefined {
  if (reading.wall)
    return { outcome: 'blocked', problem: `A bot wall (${reading.wall}) answers in place of the site.` };
  const notHtml = reading.skipped.find(({ reason }) => reason === 'not-html');
  if (notHtml) state.commit({ skipped: [{ ...notHtml, reason: 'no-start' }] });
  const target = reply.location ? new URL(reply.location) : undefined;
  if (target && isWebAddress(target)) {
    return { outcome: 'wrong-address', problem: `The host sends its visitors to ${shown(target)}` };
  }
  if (reply.status >= 400 && !isHostsTrouble(reply.status)) {
    state.commit({ skipped: [{ url: reply.url, reason: 'no-start', detail: `It answers ${reply.status}.` }] });
    authority.warnings.push({ code: 'seed-status', message: `The seed answers ${reply.status}.` });
  }
  const broken = target || isHostsTrouble(reply.status);
  return broken ? { outcome: 'unreachable', problem: `The host answers ${reply.status}, and no page.` } : undefined;
}

/** A front page or a sign-in page that the seed redirects to does not move the search; `/clerk` to `/clerk/` does. */
function folderToSearch(typed: URL, final: string): string {
  const [asked, landed] = [new URL('.', new URL(final).origin + typed.pathname).href, new URL('.', final).href];
  return typed.pathname === '/' || asked.startsWith(landed) ? asked : landed;
}

async function runPhases(address: Address, surveying: Surveying, options: Probing, progress: Progress): Promise<void> {
  const { crawl } = surveying;
  const { directories, parameters, parameterPages = PARAMETER_PAGES } = options;
  const { coverage } = progress;
  const seed = await arrive(address, surveying, progress);
  if (progress.outcome !== 'surveyed') return;
  await crawl.run();
  if (directories && coverage.directories) {
    progress.phase = 'directories';
    const folder = folderToSearch(address.url, progress.seed.final);
    coverage.directories.under = folder;
    await discoverDirectories(surveying, folder, seed, directories, coverage.directories);
    await crawl.run();
  }
  if (parameters && coverage.parameters) {
    progress.phase = 'parameters';
    await discoverParameters(surveying, progress.seed.final, parameters, parameterPages, coverage.parameters);
  }
}

/** Crawls one host and, where permitted, looks for directories and parameters, all within one authority. */
export async function survey(typed: string, options: SurveyOptions = {}): Promise<Survey> {
  const address = surveyAddress(typed);
  const limits = { ...SURVEY_LIMITS, ...options.limits };
  checkPermission(address, options, limits);
  const { permission, directories, parameters, parameterPages, onUpdate, onCheckpoint } = options;
  const startedAt = new Date().toISOString();
  const authority = new Authority({ ...options, limits, isWall: (response) => !!detectWall(new Page(response)) });
  const state = new State(limits.maxAddresses);
  const readers = new Readers(pageReading);
  const crawl = new Crawl(authority, readers, state);
  const prober = new Prober(authority, () => [...crawl.read.keys()].at(-1));
  const progress: Progress = {
    seed: { requested: typed, final: address.url.href },
    outcome: 'surveyed',
    phase: 'crawl',
    coverage: {
      directories: directories && { tried: 0, of: 0 },
      parameters: parameters && { tried: 0, of: 0, pages: 0 },
    },
  };
  const report = (): Survey => {
    const { warnings, ...found } = state.snapshot();
    const usage = { ...authority.usage, ...crawl.usage };
    const all = { ...progress, ...found, warnings: [...authority.warnings, ...warnings], permission, usage, limits };
    const truncated = found.truncated || progress.phase !== 'done';
    // One copy both parts the snapshot from the state and takes out every random value, wherever a page echoed it.
    return JSON.parse(scrub(JSON.stringify({ ...all, truncated, startedAt })));
  };
  const probing = permission && { directories, parameters, parameterPages };
  const checkpoint = (): void => onCheckpoint?.({ ...report(), probing });
  const timers = [onUpdate && setInterval(() => onUpdate(report()), UPDATE_MS), setInterval(checkpoint, CHECKPOINT_MS)];
  try {
    checkpoint();
    await runPhases(address, { authority, state, readers, crawl, prober }, options, progress);
  } catch (error) {
    const reason = error instanceof RequestFailed ? 'failed' : haltReason(error);
    state.haltedBy = reason;
    crawl.abandon(reason);
    if (!crawl.usage.pages) state.commit({ skipped: [{ url: progress.seed.final, reason }] });
    if (error instanceof RequestFailed) {
      const failure = { ...error.failure, origin: authority.origin };
      Object.assign(progress, { outcome: 'unreachable', problem: error.message, failure });
    }
  } finally {
    timers.forEach(clearInterval);
    authority.close();
  }
  progress.phase = 'done';
  return { ...report(), probing };
}
