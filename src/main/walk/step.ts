import type { Address, ListedMeeting } from '../../shared/model/address.ts';
import type { StopReason } from '../../shared/model/extent.ts';
import type { Warning } from '../../shared/model/report.ts';
import type { Reply, Request } from '../authority/messages.ts';
import type { Page } from '../page/page.ts';

/** What one response gave, and what to ask next. */
export interface Harvest {
  /** Absolute, or relative to the response. The walk drops repeats and turns other hosts into crumbs; a document there is offsite. */
  addresses?: Address[];
  /** Records' files that may lie on any host. One on ours is an address; any other is listed apart, and never requested. */
  files?: Address[];
  /** Meetings that it lists, with a file or without. */
  meetings?: ListedMeeting[];
  /** Addresses on other hosts that are worth a crumb. */
  crumbs?: string[];
  /** Branches one level down, such as folders or years. */
  children?: Step[];
  /** The next page of this branch. */
  next?: Step;
  /** The site's own count. Totals under different `part`s add up; a later one for a part replaces the earlier. */
  declared?: { total: number; unit: string; part?: string };
  /** Ids of the declared units in this response, when they are not its addresses: meetings, say, and not their files. */
  units?: string[];
  warnings?: Warning[];
  /** Only a first harvest has it: the site, or the seed's section of it, is to be crawled for its documents. */
  crawl?: true;
  /** Says that the set may be incomplete. `unverified` lapses when a declared total is reached. */
  incomplete?: { reason: StopReason; message: string };
}

interface StepBase {
  request: Request | string;
  /** Statuses outside 2xx that `read` wants to see. Any other fails the branch. */
  accept?: number[];
  /** What to do instead if the host takes too long over it, every resend included. Otherwise the branch fails. */
  ifTimedOut?: () => Harvest;
}

/** A request, and how to read its response. A throw fails this branch alone, with the error's message as the cause. */
export type Step =
  (StepBase & { read(page: Page): Harvest }) | (StepBase & { stream(reply: Reply): AsyncIterable<Harvest> });
