import type { Address, ListedMeeting } from '../../../shared/model/address.ts';
import { type Extent, isResumable } from '../../../shared/model/extent.ts';
import type { Report } from '../../../shared/model/report.ts';
import type { Authority } from '../../authority/authority.ts';
import type { History, Observations } from '../../history/model.ts';
import { questionsFor } from '../../history/questions.ts';
import { isBarePage } from '../../history/sightings.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import type { PageVisit } from '../../walk/page-visit.ts';
import { askAfterFiles } from './ask-files.ts';

/** Gathers what a Source's run sees, for its history. */
export class Observer {
  readonly seen: Observations = { files: [] };
  readonly #history: () => History | undefined;

  constructor(history: () => History | undefined) {
    this.#history = history;
  }

  /** `arePages`: the strategy calls them pages. */
  addBatch({ addresses, offsite }: AddressBatch, arePages: boolean): void {
    for (const address of addresses) {
      if (offsite) this.seen.files.push({ ...address, offsite });
      else if (!arePages || !isBarePage(address)) this.seen.files.push(address);
    }
  }

  readonly onPage = (visit: PageVisit): void => {
    (this.seen.visits ??= []).push(visit);
  };

  readonly onMeetings = (meetings: ListedMeeting[]): void => {
    for (const meeting of meetings) (this.seen.meetings ??= []).push(meeting);
  };

  /** Asks after the files themselves, unless the walk was stopped on its way. */
  async endWalk(authority: Authority, extent: Extent, arePages: boolean): Promise<void> {
    // A crawl tells only of pages that have had files.
    if (extent.crawl) this.seen.visits ??= [];
    const history = isResumable(extent) ? undefined : this.#history();
    if (!history) return;
    const questions = questionsFor(history, this.seen, { truncated: extent.truncated, arePages });
    this.seen.answers = await askAfterFiles(authority, questions);
  }

  /** A vendor's advert or script leads to no portal. */
  addPortals({ crumbs }: Report): void {
    this.seen.portals = crumbs
      .filter(({ relevance, via, promise = 0 }) => relevance === 'vendor' && via !== 'script' && promise >= 0)
      .map(({ url, words, hint, pages: [foundOn] }): Address => ({ url, title: words ?? hint, foundOn }));
  }
}
