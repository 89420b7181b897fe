import type { AddressUnit } from '../../shared/model/address.ts';
import { MiB } from '../../shared/model/limits.ts';
import type { Authority } from '../authority/authority.ts';
import { Glance } from './glance.ts';
import { type Likeness, withoutChanges } from './likeness.ts';
import { largestGroup, readSample, type SampleResult } from './sample-check.ts';

const WHOLE = 4 * MiB;
/** No counter or banner is longer. */
const LITTLE_OF_ITS_OWN = 400;

type Answered = SampleResult & { likeness: Likeness };
const isAnswered = (reading: SampleResult): reading is Answered => reading.likeness !== undefined;

const partsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[a-z]+|\d+/g));

/** For each of several sets, what not all of them hold. */
const ownIn = (sets: Set<string>[]): string[][] =>
  sets.map((mine) => [...mine].filter((item) => !sets.every((each) => each.has(item))));

const ownTexts = (readings: Answered[]): string[] =>
  ownIn(readings.map(({ likeness }) => new Set(likeness.lines))).map((lines) => lines.join(' '));

/** The samples that one look cannot tell from copies: pages of one title, with little or nothing of their own. */
function doubtfulAmong(readings: SampleResult[]): Answered[] {
  const pages = readings.filter(({ sample }) => sample.kind === 'html');
  const namesakes = largestGroup(pages, ({ likeness }) => likeness?.title).filter(isAnswered);
  return ownTexts(namesakes).every((text) => text.length < LITTLE_OF_ITS_OWN) ? namesakes : [];
}

/** With no second look, pages are cleared if each has a document of its own, or names what its address does. */
function withoutSecondLook(readings: SampleResult[], doubtful: Answered[]): SampleResult[] {
  const names = ownIn(doubtful.map(({ sample }) => partsOf(sample.url)));
  const documents = ownIn(doubtful.map(({ sample }) => new Set(sample.encloses)));
  const areCleared = ownTexts(doubtful).every(
    (text, at) => documents[at]?.length || !partsOf(text).isDisjointFrom(new Set(names[at])),
  );
  if (areCleared || doubtful.length < 2) return readings;
  return readings.map((reading) => ({ ...reading, unsettled: doubtful.some((each) => each === reading) }));
}

/**
 * Asks again for the doubtful samples, as far as `spare()` requests go: what differs between two looks at one address
 * is not its content. Any that had no second look are left out, since they can be compared with none.
 */
export async function takeSecondLook(
  readings: SampleResult[],
  addressesAre: AddressUnit,
  authority: Authority,
  spare: () => number,
): Promise<SampleResult[]> {
  const doubtful = doubtfulAmong(readings);
  // Last first, so that a banner that takes turns does not come round to the same page.
  const asked = doubtful.toReversed().slice(0, spare());
  if (asked.length < 2) return withoutSecondLook(readings, doubtful);
  const looks = await Promise.all(
    asked.map(async (first) => {
      const request = { url: first.sample.url, purpose: 'look again at a sample', prefix: WHOLE, raw: true };
      const second = readSample(await new Glance(authority, request).settle(), addressesAre);
      return isAnswered(second) ? [{ first, second }] : [];
    }),
  );
  const pairs = looks.flat().reverse();
  if (pairs.length < 2) return withoutSecondLook(readings, doubtful);
  const others = readings.filter((reading) => !doubtful.some((each) => each === reading));
  // A first look that saw only the start is no match for the whole, which now takes its place.
  if (pairs.some(({ first, second }) => second.conclusive && !first.conclusive)) {
    return takeSecondLook([...pairs.map(({ second }) => second), ...others], addressesAre, authority, spare);
  }
  const steady = withoutChanges(pairs.map(({ first, second }) => [first.likeness, second.likeness]));
  return [...pairs.map(({ second }, at) => ({ ...second, likeness: steady[at] })), ...others];
}
