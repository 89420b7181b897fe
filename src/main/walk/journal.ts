import type { Address } from '../../shared/model/address.ts';
import type { Fetched } from '../authority/messages.ts';
import type { Trail } from './job.ts';

/** One step that a run has read to its end. */
export interface JournalEntry extends Trail {
  /** Enough of what it gave to tell whether the site still answers so. */
  summary: string;
  /** Its pager has another page. */
  leadsOn: boolean;
}

/** Some of a run's addresses, by their positions. A stream is kept so, since the store holds them anyway. */
export interface AddressRange {
  from: number;
  to: number;
}

export interface KeptEntry extends JournalEntry {
  content: { response: Fetched } | { addresses: Iterable<Address[]> };
  /** The run stopped here: it is the latest entry of all, or of a branch that leads on. */
  isEdge: boolean;
}

/** What a run has read, kept so that the next can go on from there. It may decline to keep anything. */
export interface Journal {
  /** Gives the summary of the walk's first harvest. If it was another before, nothing that was kept still holds. */
  begin(summary: string): void;
  find(key: string): KeptEntry | undefined;
  keep(entry: JournalEntry, content: Fetched | AddressRange): void;
  /** Forgets what earlier runs kept of one branch, or of all. */
  forget(branch?: string): void;
}
