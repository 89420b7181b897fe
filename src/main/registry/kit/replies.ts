import * as z from 'zod';
import type { Page } from '../../page/page.ts';
import { type Parsed, unexpectedAnswer, wholeValue } from './breaks.ts';
import { salvageJson } from './json-stream.ts';

/** PHP prints its notices, and the byte order marks of its files, before the reply. */
const START = /(?<=^\uFEFF{0,9})[{[]/m;

function startOfJson(page: Page): number {
  if (page.kind === 'json') return 0;
  return page.headers['content-type']?.includes('json') ? page.text.search(START) : -1;
}

function salvage(page: Page): Parsed<unknown> | undefined {
  const start = startOfJson(page);
  return start < 0 ? undefined : salvageJson(page.text.slice(start).trimStart());
}

const jsonOf = (page: Page): Parsed<unknown> | undefined =>
  page.json === undefined ? page.derived(salvage) : { value: page.json, state: 'whole' };

/** The page's JSON, if it has this shape, even if cut off. For recognising. */
export function matchJson<T>(page: Page | undefined, schema: z.ZodType<T>): T | undefined {
  const parsed = page && jsonOf(page);
  return parsed && parsed.state !== 'no-records' ? schema.safeParse(parsed.value).data : undefined;
}

/** The page's JSON. Anything else, such as an error sent with 200, fails the branch and never reads as empty. */
export function readJson<T>(page: Page, schema: z.ZodType<T>): T {
  const parsed = jsonOf(page);
  if (!parsed) throw new Error(`The answer is not JSON but ${page.kind}.`);
  const { data, error } = schema.safeParse(wholeValue(page, parsed));
  if (error) throw parsed.state === 'whole' ? unexpectedAnswer(page) : new Error('The answer is cut off.');
  return data;
}

/** A field that is nice to have: null, absent or of another type, it is left out and sinks nothing. */
export const optional = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
