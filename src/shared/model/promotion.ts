import type { Warning } from './report.ts';
import type { UndoStep } from './undo.ts';

/** What promoting the recognition in hand would do. */
export interface Proposal {
  /** A free id. */
  id: string;
  /** With any, it takes a deliberate act. */
  objections: Warning[];
  /** Only where the addresses are pages. `suggested` for a site's own list, and where the samples enclose some. */
  documents?: { suggested: boolean; cost: string };
  /** Sources of single pages or sections, whose place it can take. */
  replaces: string[];
}

export interface Promotions {
  promoted: { seedId: number; address: string; id: string; documents: boolean; replaced?: string[] }[];
  /** With `replaces`, all that it waits for is the operator's word on those Sources. */
  left: { seedId: number; address: string; name?: string; why: string; replaces?: string[] }[];
  step?: UndoStep;
}
