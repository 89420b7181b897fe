import type { RecordKind } from '../../shared/model/address.ts';
import { isMeetingPaper, namesAttachment, namesBody, namesHandout, namesOtherRecords } from '../page/words.ts';
import type { LinkContext } from './link-context.ts';
import type { Phrase } from './phrases.ts';
import { type Candidate, offer } from './resolver.ts';

/** Each outweighs all that follow it together: a packet's file is often named "agenda", and listed under "Agendas". */
const WEIGHTS = { link: 32, column: 16, 'file-name': 8, tooltip: 4, row: 2, heading: 2, page: 2, folder: 1 };
const ICON_WEIGHT = WEIGHTS.column - 1;

const find = ({ words, text }: Phrase, rule: keyof typeof WEIGHTS): Candidate<RecordKind>[] =>
  offer(words.kind, rule, text, WEIGHTS[rule]);

const namesKind = ({ words }: Phrase): boolean => words.kinds.length > 0;

function nearestKind({ row, column, headings, page }: LinkContext): [Phrase | undefined, 'row' | 'heading' | 'page'] {
  const inRow = row.find(namesKind);
  if (inRow) return [inRow, 'row'];
  const heading = namesKind(column) ? column : headings.find(namesKind);
  return heading ? [heading, 'heading'] : [page.titles.find(namesKind), 'page'];
}

/** Under "Minutes and documents", a nearer "Newsletters" or "Fire safety" says that a file is something else. */
function isOverruled(source: Phrase, { label, name, nearby, row, headings }: LinkContext): boolean {
  if (!isMeetingPaper(source.words.kind) || row.includes(source)) return false;
  const at = headings.indexOf(source);
  const nearer = [...row, ...(at < 0 ? headings : headings.slice(0, at))].filter(({ words }) => words.subject);
  if ([name, ...nearer].some(({ words }) => words.subject && namesHandout(words.subject))) return true;
  const isTimed =
    !!nearby || [label, name, ...row].some(({ when }) => when.days.length || when.month || when.numberedMonth);
  return !isTimed && nearer.some(({ words }) => !words.bodies.length && !words.namesMeeting);
}

/** The kinds that a link's record may be of. */
export function findKinds(link: LinkContext): Candidate<RecordKind>[] {
  const { label, isIcon, column, name, tooltip, folder } = link;
  const { subject, kind } = label.words;
  const own = offer(kind, 'link', label.text, isIcon ? ICON_WEIGHT : WEIGHTS.link);
  const named = [...find(name, 'file-name'), ...find(tooltip, 'tooltip')];
  if (kind) return [...own, ...find(column, 'column'), ...(isIcon ? [] : named)];

  const [nearest, rule] = nearestKind(link);
  const isDated = label.when.days.length > 0;
  // Under "Opinions" or "Public notices", each is titled by its matter.
  const isListed = (): boolean => !!nearest && !nearest.words.subject.includes(' ') && namesOtherRecords(nearest.text);
  // "Slides" in a column of minutes are no minutes, so only a label that names just a meeting takes the kind around it.
  const isBare =
    !subject || ((isDated || isListed() || namesBody(subject)) && !namesHandout(subject) && !namesAttachment(subject));
  // An attachment's file is often named after the agenda that it came with.
  if (!isBare && !(isIcon && column.words.kind)) {
    return named.filter(({ value }) => value !== 'agenda' || !namesAttachment(subject));
  }
  const isTimed = [label, name].some(({ when }) => when.days.length || when.month || when.numberedMonth);
  return [
    ...find(column, 'column'),
    ...named,
    ...(nearest?.words.kinds.length === 1 && !isOverruled(nearest, link) ? find(nearest, rule) : []),
    ...(isTimed ? find(folder, 'folder') : []),
  ];
}
