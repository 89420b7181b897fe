import {
  isGoverningBody,
  isPlainBodyName,
  keyOfBody,
  namesBody,
  namesNoOne,
  restOf,
  subjectOf,
  WELL_KNOWN_INITIALS,
  wordsOf,
} from '../page/words.ts';
import { bestSpellings, initialsOf } from './body-names.ts';
import type { Wording } from './phrases.ts';

export interface BodyName {
  /** As the page best spells it. */
  name: string;
  key: string;
  /** It is a noun alone, such as "Board", which does not say which. */
  isBare: boolean;
}

/** The names that a page uses for bodies. */
export interface PageBodies {
  /** The bodies that a text names, in full or by their initials. */
  namedIn: (words: Wording) => BodyName[];
  /** For a file's name, which has no capitals to go by: the page's own bodies that it holds. */
  knownIn: (words: Wording) => BodyName[];
  /** As `namedIn`, where a paper is listed: there "Finance" is the page's Finance Committee. */
  listedIn: (words: Wording) => BodyName[];
  isOnlyName: (words: Wording) => boolean;
  /** The body that a page means by "Council" or "Board". */
  governing: (bare: BodyName) => string | undefined;
}

/** Each is looked for in every file's name, so their number is bounded. */
const MOST_KNOWN = 60;

const isOnlyName = ({ subject, bodies }: Wording): boolean =>
  bodies.length === 1 && subject === subjectOf(bodies[0] ?? '');

/** "finance", for "Finance Committee" and for "Finance minutes". */
const matterOf = (text: string): string =>
  keyOfBody(
    restOf(text)
      .split(' ')
      .filter((word) => !namesBody(word))
      .join(' '),
  ) || text;

function remembered(read: (words: Wording) => BodyName[]): (words: Wording) => BodyName[] {
  const known = new Map<Wording, BodyName[]>();
  return (words) => {
    const names = known.get(words) ?? read(words);
    known.set(words, names);
    return names;
  };
}

/** "Riverside Council" is a name and "Teleconference Council" is not. Only its use shows which. */
function namesInUse(texts: Wording[], titles: Wording[], address: string): string[] {
  const uses = Map.groupBy(
    texts.flatMap((words) => words.bodies.map((name) => ({ name, words }))),
    ({ name }) => keyOfBody(name),
  );
  const isInUse = (name: string, words: Wording): boolean =>
    isPlainBodyName(name) ||
    titles.includes(words) ||
    wordsOf(words.text) === wordsOf(name) ||
    wordsOf(words.text).includes(`the ${wordsOf(name)}`) ||
    /\bmeetings\b/i.test(words.text) ||
    words.kinds.length > 0 ||
    address.includes(wordsOf(name).split(' ')[0] ?? '');
  return [...uses.values()]
    .filter((group) => group.length > 1 || group.some(({ name, words }) => isInUse(name, words)))
    .flatMap((group) => group.map(({ name }) => name))
    .filter((name) => !namesNoOne(name));
}

/** `texts` are all that the page says, its menus too. */
export function pageBodies(texts: Wording[], titles: Wording[], url: URL): PageBodies {
  const names = namesInUse([...new Set([...titles, ...texts])], titles, url.href.toLowerCase());
  const spellings = bestSpellings(names, url.hostname);
  const named = (name: string): BodyName => ({ name, key: keyOfBody(name), isBare: namesNoOne(name) });
  const known = [...new Set(spellings.values())].sort().slice(0, MOST_KNOWN).map(named);
  // In "DDA Finance Committee" the initials are part of another body's name.
  const inNames = new Set(known.flatMap(({ name }) => name.split(' ').slice(0, -2)));
  const byInitials = Map.groupBy(known, ({ name }) => (inNames.has(initialsOf(name)) ? '' : initialsOf(name)));

  const byTheirInitials = ({ text }: Wording, pattern: RegExp): BodyName[] =>
    (text.match(pattern) ?? []).flatMap((written) => {
      const initials = written.toUpperCase();
      const [only, other] = byInitials.get(initials) ?? [];
      if (only) return other ? [] : [only];
      return WELL_KNOWN_INITIALS.test(initials) ? [named(initials)] : [];
    });

  const namedIn = remembered((words) => {
    // A name that is not in use leaves its noun.
    const inFull = words.bodies.map((name) =>
      named(spellings.get(name) ?? (namesNoOne(name) ? name : (name.split(' ').at(-1) ?? name))),
    );
    if (inFull.some(({ isBare }) => !isBare)) return inFull;
    // "Planning Special Board Meeting" has every word of the Planning Board.
    const said = inFull.length ? keyOfBody(words.text).split(' ') : [];
    const scattered = known.filter(({ key }) => key.split(' ').every((word) => said.includes(word)));
    if (scattered.length === 1) return scattered;
    const short = byTheirInitials(words, /\b[A-Z]{2,6}\b/g);
    return short.length ? short : inFull;
  });

  const knownIn = remembered((words) => {
    const key = ` ${keyOfBody(words.text)} `;
    const held = known.filter((body) => key.includes(` ${body.key} `));
    const longest = held.filter((body) => !held.some((other) => other !== body && other.key.includes(body.key)));
    return longest.length ? longest : byTheirInitials(words, /(?<![a-z])[a-z]{2,6}(?![a-z])/gi);
  });

  const byMatter = Map.groupBy(
    known.filter(({ name }) => !isGoverningBody(name)),
    ({ key }) => matterOf(key),
  );
  const listedIn = remembered((words) => {
    const names = namedIn(words);
    const [only, other] = (!names.length && words.subject && byMatter.get(matterOf(words.subject))) || [];
    return only && !other ? [only] : names;
  });

  function governing(bare: BodyName): string | undefined {
    if (!isGoverningBody(bare.name)) return undefined;
    const [only, other] = known.filter(({ name, key }) => key.includes(bare.key) && isGoverningBody(name));
    return only && !other ? only.name : bare.key.replace(/^./, (first) => first.toUpperCase());
  }

  return { namedIn, knownIn, listedIn, isOnlyName, governing };
}
