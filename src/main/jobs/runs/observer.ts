import type { Address, ListedMeeting } from '../../../shared/model/address.ts';
import type { Report } from '../../../shared/model/report.ts';
import type { Observations } from '../../history/model.ts';
import { isBarePage } from '../../history/sightings.ts';
import { READER_VERSION } from '../../reader/version.ts';
import type { AddressBatch } from '../../walk/address-batch.ts';
import type { PageVisit } from '../../walk/page-visit.ts';

/** Gathers what a Source's run sees, for its history. */
export class Observer {
  readonly seen: Observations = { files: [], readerVersion: READER_VERSION };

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

  /** A vendor's advert or script leads to no portal. */
  addPortals({ crumbs }: Report): void {
    this.seen.portals = crumbs
      .filter(({ relevance, via, promise = 0 }) => relevance === 'vendor' && via !== 'script' && promise >= 0)
      .map(({ url, words, hint, pages: [foundOn] }): Address => ({ url, title: words ?? hint, foundOn }));
  }
}
