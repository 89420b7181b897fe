import type { Address, ListedMeeting } from '../../../shared/model/address.ts';
import { plural } from '../../../shared/wording/format.ts';
import type { AddressBatch } from '../address-batch.ts';
import type { PageVisit } from '../page-visit.ts';
import type { Tally } from '../tally.ts';
import { pathOf } from '../trouble.ts';
import { filesOf, type KnownPage } from './page-cache.ts';
import { NEEDS_SCRIPTS, staysEmpty } from './scripted.ts';

/** A page of one or two files is often emptied on purpose, as when a meeting is over. */
const FILES_OF_A_LIST = 3;

export interface Listeners {
  /** New files, in the crawl's order. The crawl waits for it. */
  onAddresses: (batch: AddressBatch) => void | Promise<void>;
  onPage?: (visit: PageVisit) => void;
  onMeetings?: (meetings: ListedMeeting[]) => void;
}

/** What a page listed before this run's answer, if it had been read. */
interface Earlier {
  files: Address[];
  /** The page now lists none of them, and may be an error or a sign-in. */
  isDoubtful: boolean;
}

export const isRecord = ({ kind, date, period }: Address): boolean => !!(kind ?? date ?? period);

/** The files that a crawl's pages list. It hands each on once, and says at the end what it knows of each page. */
export class Holdings {
  records = 0;
  readonly states = new Map<KnownPage, PageVisit['state']>();
  readonly #earlier = new Map<KnownPage, Earlier>();
  readonly #tally: Tally;
  readonly #listeners: Listeners;

  constructor(tally: Tally, listeners: Listeners) {
    this.#tally = tally;
    this.#listeners = listeners;
  }

  /** Hands on those of a page's files that are new to this run, and says whether any were. */
  async list(files: Address[], page: string): Promise<boolean> {
    const batches = files.length ? this.#tally.take({ files: files.map((file) => ({ ...file })) }, page, page) : [];
    for (const batch of batches) {
      this.records += batch.addresses.filter(isRecord).length;
      await this.#listeners.onAddresses(batch);
    }
    return batches.length > 0;
  }

  /** Notes that a page now lists `files`, and says whether they differ from what it did. */
  replace(page: KnownPage, files: Address[], mayStandIn: boolean): boolean {
    const before = filesOf(page);
    const now = new Set(files.map(({ url }) => url));
    const lost = before.filter(({ url }) => !now.has(url));
    if (files.length) page.emptiedAt = undefined;
    else if (before.length) page.emptiedAt = Date.now();
    if (page.emptiedAt || lost.length) {
      const isDoubtful = !files.length && (mayStandIn || lost.length >= FILES_OF_A_LIST);
      this.#earlier.set(page, { files: [...(this.#earlier.get(page)?.files ?? []), ...lost], isDoubtful });
    }
    return lost.length > 0 || now.size !== before.length;
  }

  /** Whether a page has lost a file that no other is known to list. */
  lacksFiles(known: Map<string, KnownPage>): boolean {
    if (!this.#earlier.size) return false;
    const listed = new Set(known.values().flatMap((page) => filesOf(page).map(({ url }) => url)));
    return this.#earlier.values().some(({ files }) => files.some(({ url }) => !listed.has(url)));
  }

  /**
   * Lists the files of the pages that were not asked for, and last those of the menus, so that a bare link there does
   * not hide what a page of records says of the same file. Pages first read since `began` are new to the history.
   */
  async close(known: Map<string, KnownPage>, began: number): Promise<void> {
    const tally = this.#tally;
    const current = [...this.states].filter(([, state]) => state === 'read' || state === 'remembered');
    for (const [page, state] of current) if (state === 'remembered') await this.list(filesOf(page), page.url);
    const credited = new Set(current.flatMap(([page]) => filesOf(page).map(({ url }) => url)));
    for (const [page, state] of this.states) {
      const { content } = state === 'read' || state === 'remembered' ? page : {};
      const ofMenus = content?.menuFiles.filter(({ url }) => !credited.has(url) && credited.add(url)) ?? [];
      await this.list(ofMenus, page.url);
      if (content?.meetings.length) this.#listeners.onMeetings?.(content.meetings);
      const lack = content && !page.dataFor && staysEmpty(page, known) ? NEEDS_SCRIPTS : content?.outOfReach;
      if (lack) tally.gap('window', `${pathOf(page)} ${lack}.`, page.url);
      this.#report(page, state, [...(content?.files ?? []), ...ofMenus], known, began);
    }
    for (const [page, { files, isDoubtful }] of this.#earlier) {
      const haveMoved = files.some(({ url }) => credited.has(url));
      if (!isDoubtful || haveMoved || page.outcome === 'dead') continue;
      const what = files.length ? `none of its ${plural(files.length, 'file')}` : 'none of its files';
      const how = page.redirectsTo ? `redirects to ${pathOf({ url: page.redirectsTo })}, which lists` : 'lists';
      tally.gap('failed-branch', `${pathOf(page)} ${how} ${what}, and may be an error or a sign-in.`, page.url);
    }
  }

  #report(page: KnownPage, asked: PageVisit['state'], listed: Address[], known: Map<string, KnownPage>, began: number) {
    const { onPage } = this.#listeners;
    if (!onPage || !(listed.length || asked === 'gap' || page.emptiedAt || this.#earlier.has(page))) return;
    // A page that leads to one without files may be behind a sign-in, and is not known to be gone.
    const target = known.get(page.redirectsTo ?? '');
    const isGone = page.outcome === 'dead' || (!!target && filesOf(target).length > 0);
    const files = listed.flatMap((file) => this.#tally.spell(file, page.url) ?? []);
    const state = asked === 'read' && isGone ? 'gone' : asked;
    onPage({ url: page.url, state, isFirstReading: (page.firstReadAt ?? 0) >= began, files });
  }
}
