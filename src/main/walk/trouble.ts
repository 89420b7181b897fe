import type { Limits } from '../../shared/model/limits.ts';
import { formatBytes, formatNumber, messageOf } from '../../shared/wording/format.ts';
import { Denied, isPost, type Request, RequestFailed } from '../authority/messages.ts';
import { detectWall } from '../page/bot-walls.ts';
import type { Page } from '../page/page.ts';
import type { Tally } from './tally.ts';

/** A POST is named as one, since the same address may well answer a browser. */
export const pathOf = (request: Request): string =>
  `${request.url.replace(/^\w+:\/\/[^/]+/, '').slice(0, 200)}${isPost(request) ? ' (POST)' : ''}`;

/** A strategy's own word that a response ends early. Its message names the response. */
export class CutOff extends Error {}

export function noteFailure(tally: Tally, request: Request, error: unknown): undefined {
  if (error instanceof RequestFailed && error.cause === 'outage') tally.halt('outage', error.message);
  else if (error instanceof CutOff) tally.gap('failed-branch', error.message, request.url);
  else if (!(error instanceof Denied) || error.reason === 'out-of-scope') {
    tally.gap('failed-branch', `${pathOf(request)}: ${messageOf(error).slice(0, 300)}`, request.url);
  } else if (error.reason === 'robots') tally.gap('robots', error.message, request.url);
  else tally.halt(error.reason, error.message);
}

export function noteLimit(tally: Tally, limit: 'max-depth' | 'max-pages' | 'max-requests', limits: Limits): void {
  const reached = (most: number, unit: string): string => `The limit of ${formatNumber(most)} ${unit} is reached.`;
  if (limit === 'max-requests') tally.halt(limit, reached(limits.maxRequests, 'requests'));
  else tally.gap(limit, limit === 'max-depth' ? reached(limits.maxDepth, 'levels') : reached(limits.maxPages, 'pages'));
}

export function noteStatus(tally: Tally, request: Request, status: number): undefined {
  tally.gap(status === 429 ? 'rate-limited' : 'failed-branch', `${pathOf(request)} answers ${status}.`, request.url);
}

export function noteTooLarge(tally: Tally, request: Request, cap: number): void {
  tally.gap(
    'max-parse-bytes',
    `${pathOf(request)} is larger than ${formatBytes(cap)}, the limit for one response.`,
    request.url,
  );
}

/** Notes a page that broke off or reached the size cap, unless only its start was asked for. */
export function noteIfCut(tally: Tally, request: Request, { cut, response }: Page, cap: number): void {
  if (response.broken) noteFailure(tally, request, response.broken);
  else if (cut && !request.prefix) noteTooLarge(tally, request, cap);
}

/** Ends the walk if a bot wall has answered, and says whether one has. */
export function haltAtWall(tally: Tally, request: Request, page: Page): boolean {
  const wall = detectWall(page);
  if (wall) tally.halt('blocked', `A bot wall (${wall.name}) answered for ${pathOf(request)}.`);
  return !!wall;
}
