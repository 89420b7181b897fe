import { hash } from 'node:crypto';
import type { Fetched } from '../authority/messages.ts';
import { withoutSession } from './address.ts';
import { type Job, requestOf, type Trail } from './job.ts';
import type { AddressRange, Journal, KeptEntry } from './journal.ts';
import type { Harvest, Step } from './step.ts';

/** Form fields that carry a session's state, and so differ between two runs that ask the same thing. */
const STATE_FIELD = /^__(?!EVENT(?:TARGET|ARGUMENT)$)|csrf|verificationtoken/i;

const isEmpty = (value: unknown): boolean => (Array.isArray(value) ? !value.length : value === undefined);

/** The size and the ends of what a response gave. A record put in or taken out, here or on an earlier page, moves one. */
export class HarvestSummary {
  count = 0;
  addressesAlone = true;
  #first: string | undefined;
  #last: string | undefined;
  #declared: number | undefined;

  add(harvest: Harvest): this {
    const { units = [], addresses = [], files = [], declared } = harvest;
    this.addressesAlone &&= Object.entries(harvest).every(([name, value]) => name === 'addresses' || isEmpty(value));
    this.count += units.length + addresses.length + files.length;
    this.#first ??= units[0] ?? (addresses[0] ?? files[0])?.url;
    this.#last = units.at(-1) ?? (files.at(-1) ?? addresses.at(-1))?.url ?? this.#last;
    this.#declared = declared?.total ?? this.#declared;
    return this;
  }

  get text(): string {
    const ends = [this.#first, this.#last].map((end) => end && withoutSession(end));
    return JSON.stringify([this.count, ...ends, this.#declared]);
  }
}

/** A job's names in the journal. Each turn of a postback pager sends the same fields, so its place is part of its key. */
export function trailOf(step: Step, parent: Trail | undefined, as: 'child' | 'next'): Trail {
  const { url, form = {}, json } = requestOf(step);
  const fields = Object.entries(form).filter(([name]) => !STATE_FIELD.test(name));
  const key = hash('sha1', JSON.stringify([parent?.key, withoutSession(url), fields, json]), 'base64');
  return { key, branch: as === 'next' && parent ? parent.branch : key };
}

/**
 * A walk's dealings with its journal. Kept responses are read in place of the site's, but those at which the last run
 * stopped are asked anew. If one now differs, its session has lapsed or the records have shifted: what led up to it is
 * forgotten, and the walk needs a second pass.
 */
export class Resumption {
  readonly #journal: Journal;
  readonly #unconfirmed = new Map<string, KeptEntry>();
  /** The jobs that the journal holds already. */
  readonly #kept = new WeakSet<Trail>();
  #firstPass = true;
  #lapsed = false;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  begin(first: Harvest): void {
    this.#journal.begin(new HarvestSummary().add(first).text);
  }

  /** The kept answer to a job, if it may stand for the site's. One that is `inHand` anew is only held against it. */
  replay({ trail, hops }: Job, inHand: boolean): KeptEntry['content'] | undefined {
    const entry = trail && !hops ? this.#journal.find(trail.key) : undefined;
    if (!trail || !entry) return undefined;
    this.#kept.add(trail);
    if (!this.#firstPass || !(entry.isEdge || inHand)) return entry.content;
    this.#unconfirmed.set(entry.key, entry);
    return undefined;
  }

  /** Whether an earlier run had read a job. */
  holds({ trail }: Job): boolean {
    return !!trail && this.#kept.has(trail);
  }

  keepResponse({ trail }: Job, response: Fetched, { children = [], next }: Harvest, summary: HarvestSummary): void {
    // A page whose forms start other branches is never replayed, so that those set off with a live session.
    if (!trail || this.#kept.has(trail) || children.some((step) => requestOf(step).form)) return;
    this.#journal.keep({ ...trail, summary: summary.text, leadsOn: !!next }, response);
  }

  /** A stream is kept only where the run's own addresses say all that it did. */
  keepStream({ trail }: Job, range: AddressRange, summary: HarvestSummary): void {
    if (!trail || !summary.addressesAlone || summary.count !== range.to - range.from) return;
    this.#journal.keep({ ...trail, summary: summary.text, leadsOn: false }, range);
  }

  /** Whether the walk may go on from a job's answer. */
  confirm({ trail }: Job, summary: HarvestSummary): boolean {
    const entry = trail && this.#unconfirmed.get(trail.key);
    if (!entry) return true;
    this.#unconfirmed.delete(entry.key);
    if (entry.summary !== summary.text) this.#lapse(entry);
    return entry.summary === summary.text;
  }

  /** Closes a pass that ran to its end, and says whether another is needed. */
  needsAnotherPass(): boolean {
    if (!this.#firstPass) return false;
    this.#firstPass = false;
    for (const entry of this.#unconfirmed.values()) this.#lapse(entry);
    this.#unconfirmed.clear();
    return this.#lapsed;
  }

  #lapse({ key, branch, leadsOn }: KeptEntry): void {
    this.#lapsed = true;
    // A page with no pager may be one of a numbered set, whose others have shifted too.
    this.#journal.forget(leadsOn || key !== branch ? branch : undefined);
  }
}
