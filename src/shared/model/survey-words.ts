import { MiB } from './limits.ts';
import { Refusal } from './refusal.ts';
import type { Permission, Probing } from './survey.ts';

export const MAX_LIST_BYTES = 2 * MiB;
export const MAX_WORDS = 10_000;
export const MAX_WORD_LENGTH = 200;
export const PARAMETER_PAGES = 10;
/** Candidates that share one calibration, and are published together or not at all. */
export const BATCH_WORDS = 50;
/** Requests to calibrate a batch, and the most for one candidate: one look, and the rest only if that differs. */
export const COST = { directories: { batch: 2, candidate: 5 }, parameters: { batch: 3, candidate: 5 } } as const;
/** Of a candidate that stands out, and of its lookalike. The host names these addresses, so they are no probes. */
export const REDIRECTS_FOLLOWED = 5;

const list = (text: string): string[] => text.trim().split(/\s+/);

/** Where public bodies publish. Nothing here looks for administration, backups or secrets. */
export const DIRECTORY_WORDS = list(`
  agendas minutes meetings AgendaCenter DocumentCenter calendar council boards committees hearings
  documents docs files downloads publications reports records public-records archive archives library
  data opendata open-data datasets statistics maps gis
  budget finance bids contracts procurement elections ordinances resolutions legislation notices permits planning
  news feed sitemap.xml data.json`);

/** Each has a value that a site is likely to honour: many ignore `page` unless it is a number. */
export const PARAMETER_WORDS = list(`
  page=2 p=2 offset=20 start=20 limit=5 per_page=5 year=${new Date().getFullYear() - 2} month=3
  sort=title order=asc order=desc format=json format=csv format=rss view=list q search category type`);

/** A word list as people save it: a word a line, with blank lines and `#` comments. */
export function readWords(text: string): string[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const words = [...new Set(lines.filter((line) => line && !line.startsWith('#')))];
  if (text.includes('\0')) throw new Refusal('The word list is not a text file.');
  if (!words.length) throw new Refusal('The word list holds no words. Write one a line.');
  if (words.length > MAX_WORDS) throw new Refusal(`The word list holds over ${MAX_WORDS.toLocaleString('en')} words.`);
  if (words.some((word) => word.length > MAX_WORD_LENGTH)) {
    throw new Refusal(`The word list has a line of over ${MAX_WORD_LENGTH} characters. Write one word a line.`);
  }
  return words;
}

/** What a missing neighbour of `path` looks like. Servers answer for each shape in a way of its own. */
export interface Shape {
  parent: string;
  /** A slash, an extension or nothing. */
  ending: string;
  paths: string[];
}

const SEGMENT = /^[\p{L}\p{N}_~-][\p{L}\p{M}\p{N}_~ .-]*(?<![. ])$/u;

function unsafePath(word: string): string | undefined {
  const segments = word.replace(/^\/|\/$/g, '').split('/');
  if (/[?#]/.test(word)) return 'It holds a query or a fragment.';
  if (segments.some((segment) => segment.startsWith('.'))) return 'A part of it starts with a dot.';
  return segments.every((segment) => SEGMENT.test(segment)) ? undefined : 'It is not a plain relative path.';
}

interface Refused {
  word: string;
  why: string;
}

/** Groups words by shape. A bare word is tried with a final slash, and then without. */
export function shapesOf(words: string[]): { shapes: Shape[]; refused: Refused[] } {
  const shapes = new Map<string, Shape>();
  const refused: Refused[] = [];
  const paths = new Set<string>();
  for (const word of words) {
    const why = unsafePath(word);
    const path = word.replace(/^\//, '');
    if (why) refused.push({ word, why });
    else for (const each of /(?:\/|\.[^./]+)$/.test(path) ? [path] : [`${path}/`, path]) paths.add(each);
  }
  for (const path of [...paths].sort()) {
    const [, parent = '', ending = ''] = /^(.*\/)?[^/]+?(\/|\.[^./]+)?$/.exec(path) ?? [];
    const shape = shapes.get(`${parent}*${ending}`) ?? { parent, ending, paths: [] };
    shapes.set(`${parent}*${ending}`, shape);
    shape.paths.push(path);
  }
  const slashFirst = (a: Shape, b: Shape): number => Number(b.ending === '/') - Number(a.ending === '/');
  return { shapes: [...shapes.values()].sort(slashFirst), refused };
}

/** Without a value, a parameter is sent a random one. */
export interface ParameterWord {
  name: string;
  value?: string;
}

/** Reads `name` and `name=value`. A bare name that the built-in list knows is tried with those values as well. */
export function parametersOf(words: string[]): { parameters: ParameterWord[]; refused: Refused[] } {
  const known = (word: string): string[] => PARAMETER_WORDS.filter((each) => each.startsWith(`${word}=`));
  const parameters: ParameterWord[] = [];
  const refused: Refused[] = [];
  for (const word of new Set(words.toSorted().flatMap((each) => [...known(each), each]))) {
    const [, name, value] = /^([\p{L}\p{N}_$][\p{L}\p{N}_$.:[\]-]*)(?:=([\p{L}\p{N}_ .,:-]+))?$/u.exec(word) ?? [];
    if (name) parameters.push({ name, value });
    else refused.push({ word, why: 'It is not a plain name, or a plain name=value.' });
  }
  return { parameters, refused };
}

const mostFor = (count: number, cost: { batch: number; candidate: number }): number =>
  Math.ceil(count / BATCH_WORDS) * cost.batch + count * cost.candidate;

/** What the operator is asked to permit for a host: which kinds of discovery, and the most probes that they may send. */
export function permissionNeeded(
  { directories, parameters, parameterPages = PARAMETER_PAGES }: Probing,
  maxRequests: number,
): Pick<Permission, 'phases' | 'requests'> {
  const shapes = shapesOf(directories ?? []).shapes.map(({ paths }) => mostFor(paths.length, COST.directories));
  const perPage = mostFor(parametersOf(parameters ?? []).parameters.length, COST.parameters);
  const most = shapes.reduce((sum, each) => sum + each, perPage * parameterPages);
  const phases: Permission['phases'] = [];
  if (directories) phases.push('directories');
  if (parameters) phases.push('parameters');
  return { phases, requests: Math.min(most, maxRequests) };
}
