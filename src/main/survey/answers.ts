import type { Leg, Skip } from '../../shared/model/survey.ts';
import { messageOf } from '../../shared/wording/format.ts';
import type { Authority } from '../authority/authority.ts';
import { Denied, type Fetched, isRequestError } from '../authority/messages.ts';
import { mayPass } from '../authority/statuses.ts';
import { detectWall } from '../page/bot-walls.ts';
import { Page } from '../page/page.ts';
import { MAX_ADDRESS } from './addresses.ts';
import { holdsMarker } from './marker.ts';
import { mediaType, titleOf } from './page-summary.ts';
import { type Signature, signatureOf } from './signature.ts';

/** A response that can be compared. */
export interface Answer {
  response: Fetched;
  signature: Signature;
  /** Its body holds a random value, of this survey or an earlier one. */
  marked: boolean;
  leg: Omit<Leg, 'role' | 'excerpt'>;
}

export type Unusable = Omit<Skip, 'url'>;

export function answerFrom(response: Fetched): Answer | Unusable {
  const { url, status, headers, location, bytes } = response;
  if (status === 429) return { reason: 'rate-limited', detail: 'It answers 429.' };
  if (mayPass(status)) return { reason: 'failed', detail: `It answers ${status}.` };
  const page = new Page(response);
  try {
    const wall = page.cut ? undefined : detectWall(page);
    if (wall) return { reason: 'blocked', detail: wall.name };
    const leg = {
      url,
      status,
      type: mediaType(headers),
      bytes: bytes.length,
      redirectsTo: location?.replace(/\/\/[^/]*@/, '//').slice(0, MAX_ADDRESS),
      title: page.cut ? undefined : titleOf(page),
    };
    return { response, signature: signatureOf(page), marked: holdsMarker(page.text), leg: structuredClone(leg) };
  } catch (error) {
    return { reason: 'unparsable', detail: messageOf(error) };
  }
}

/** Sends one leg of a comparison, and takes no redirect. It throws only when the survey must end. */
export async function ask(authority: Authority, url: string, purpose: string): Promise<Answer | Unusable> {
  try {
    const response = await authority.fetch({ url, purpose, raw: true, once: true });
    if (response.broken) throw response.broken;
    return answerFrom(response);
  } catch (error) {
    if (!isRequestError(error)) throw error;
    if (!(error instanceof Denied)) return { reason: 'failed', detail: error.message };
    if (error.reason === 'robots' || error.reason === 'out-of-scope') return { reason: error.reason };
    throw error;
  }
}
