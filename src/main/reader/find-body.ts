import type { RecordKind } from '../../shared/model/address.ts';
import type { Rule } from '../../shared/wording/rules.ts';
import { isMeetingPaper } from '../page/words.ts';
import type { LinkContext } from './link-context.ts';
import type { BodyName } from './page-bodies.ts';
import type { Phrase } from './phrases.ts';
import { type Candidate, offer } from './resolver.ts';

/** A committee's minutes are often listed under its parent's meeting, so the nearer name outweighs the rest. */
const WEIGHTS = { link: 20, row: 12, column: 7, 'file-name': 6, heading: 4, page: 2 } satisfies Partial<
  Record<Rule, number>
>;

const MOST_WORDS_OF_SUBJECT = 9;

/** A sentence may speak of any body. */
const isProse = ({ words }: Phrase): boolean =>
  words.subject.length > 2 * MOST_WORDS_OF_SUBJECT && words.subject.split(' ').length > MOST_WORDS_OF_SUBJECT;

interface Mention {
  rule: keyof typeof WEIGHTS;
  quote: string;
  names: BodyName[];
}

/** The names around a link, nearest first. */
function mentionsOf(link: LinkContext, kind: RecordKind | undefined): Mention[] {
  const { label, name, nearby, row, column, headings, page } = link;
  const mentions: Mention[] = [];
  const add = (
    rule: Mention['rule'],
    phrases: (Phrase | undefined)[],
    read = isMeetingPaper(kind) ? page.bodies.listedIn : page.bodies.namedIn,
  ): void => {
    for (const phrase of phrases) {
      const names = phrase?.text ? read(phrase.words) : [];
      if (phrase && names.length && (rule === 'link' || !isProse(phrase)))
        mentions.push({ rule, quote: phrase.text, names });
    }
  };
  // Any other label may name a body that it is about, or addressed to.
  const isOwn =
    isMeetingPaper(kind) || label.words.namesMeeting || (!link.isFile && page.bodies.isOnlyName(label.words));
  const isInRow = nearby?.rule !== 'heading' && nearby?.rule !== 'above';
  if (isOwn) add('link', [label]);
  add('row', [isInRow ? nearby : undefined, ...row]);
  add('column', [column]);
  if (isMeetingPaper(kind)) add('file-name', [name], page.bodies.knownIn);
  add('heading', [isInRow ? undefined : nearby, ...headings]);
  add('page', page.titles, page.bodies.namedIn);
  return mentions;
}

/** The bodies that a link's record may be of. */
export function findBodies(link: LinkContext, kind: RecordKind | undefined): Candidate[] {
  const mentions = mentionsOf(link, kind);
  const [nearest] = mentions;
  if (!nearest) return [];
  // A bare "Committee" is not the board that the page is headed with, so it rules that out.
  const bare = nearest.names.length === 1 && nearest.names[0]?.isBare ? nearest.names[0] : undefined;
  const candidates: Candidate[] = [];
  for (const { rule, quote, names } of mentions) {
    const fitting = names.filter(({ isBare, key }) => !isBare && (!bare || key.includes(bare.key)));
    if (candidates.some((other) => other.rule === rule)) continue;
    // A text that names two bodies offers both, and another witness must choose.
    for (const { name } of fitting) candidates.push(...offer(name, rule, quote, WEIGHTS[rule]));
  }
  if (candidates.length || !bare || !(isMeetingPaper(kind) || !link.isFile)) return candidates;
  return offer(link.page.bodies.governing(bare), nearest.rule, nearest.quote, WEIGHTS.page);
}
