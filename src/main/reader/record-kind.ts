import type { RecordKind } from '../../shared/model/address.ts';
import {
  documentKindIn,
  kindsIn,
  namesAttachment,
  namesBody,
  namesHandout,
  namesOtherRecords,
  subjectOf,
} from '../page/words.ts';

interface Clues {
  label: string;
  /** The label has a day in it. */
  isDated: boolean;
  column: string;
  /** Its file's name, and its tooltip. */
  names: string[];
  /** The nearest text around it that names a kind. */
  nearest: string;
  folder: string;
}

/** The kind of a record: by its link's words, or else its column, its file's name, the texts around it, and its folder. */
export function recordKindOf({ label, isDated, column, names, nearest, folder }: Clues): RecordKind | undefined {
  const own = documentKindIn(label);
  if (own) return own;
  // "Slides" in a column of minutes are no minutes, so only a label that names just a meeting takes its heading's kind.
  const subject = subjectOf(label);
  // Under "Opinions" or "Public notices", each is titled by its matter.
  const isListed = namesOtherRecords(nearest) && !subjectOf(nearest).includes(' ');
  const isBare =
    !subject || ((isDated || isListed || namesBody(subject)) && !namesHandout(subject) && !namesAttachment(subject));
  const named = names.map(documentKindIn).find(Boolean);
  // An attachment's file is often named after the agenda that it came with.
  if (!isBare) return named === 'agenda' && namesAttachment(subject) ? undefined : named;
  const above = kindsIn(nearest).length === 1 ? documentKindIn(nearest) : undefined;
  return documentKindIn(column) ?? named ?? above ?? (isDated ? documentKindIn(folder) : undefined);
}
