import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pageOf } from '#test/page';
import { times } from '#test/site';
import { recogniseOffline } from '../../src/main/registry/recognise.ts';
import { Likeness, signatureOf } from '../../src/main/survey/signature.ts';
import { GRAMMARS, isRefusal, READERS } from './readers.ts';

const SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 25);
const GROWTH = 16;
/** Linear work grows 16 times and quadratic work 256 times. */
const MOST_GROWTH = 80;
/** Shorter work is too quick to judge, or to matter. */
const NOTICEABLE_MS = 60;

async function cpuMs(read, text) {
  const before = process.threadCpuUsage();
  try {
    await read(text);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}

/** `make` gives an input of a size. A collection or a compilation may spoil one timing, and so three must agree. */
async function growsLinearly(read, make, size) {
  for (let tries = 0; tries < 3; tries++) {
    const large = await cpuMs(read, make(size));
    if (large < NOTICEABLE_MS || large < MOST_GROWTH * (await cpuMs(read, make(size / GROWTH)))) return true;
  }
  return false;
}

const readPage = async (text) => {
  READERS.page(text);
  const page = pageOf(text);
  await recogniseOffline(page);
  const signature = signatureOf(page);
  new Likeness('agendas', [[signature, signature]]).alike(signature, signature);
};

test.each(Object.keys(GRAMMARS))('the %s readers take linear time on any repeated run', async (name) => {
  const { pieces, places } = GRAMMARS[name];
  const run = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((each) => each.join(''));
  const property = fc.asyncProperty(fc.constantFrom(...places), run, (place, unit) => {
    const make = (size) => place.replace('$', () => unit.repeat(size / unit.length));
    return growsLinearly(name === 'page' ? readPage : READERS[name], make, 48_000);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});

describe('a page takes linear time with', () => {
  const many = (count, make) => times(count, make).join('');
  const PAGES = {
    'one long link': (n) => `<a href="/${'a.pdf/'.repeat(n)}x.htm">y</a>`,
    'a form of many options': (n) =>
      `<form><select name=a>${many(n, (i) => `<option value="${i}">Meeting ${i}`)}</select><input name=q></form>`,
    'options that are documents': (n) =>
      `<form><select>${many(n, (i) => `<option value="/${i}.pdf">Minutes 3/4/2025`)}</select></form>`,
    'a form of many fields': (n) =>
      `<form>${many(n, (i) => `<label for=f${i}>Name</label><input id=f${i} name=f${i}>`)}</form>`,
    'many attributes on a tag': (n) => `<a ${many(2 * n, (i) => `a${i} `)}>`,
    'a long link left open over many paragraphs': (n) => `<p><a href="/${'a'.repeat(4 * n)}">${'<p>x'.repeat(n)}`,
    'much that a table pushes out': (n) => `<table>${'<i></i>x'.repeat(4 * n)}`,
    'much in a misnested tag': (n) => `<b><div>${'<br>'.repeat(4 * n)}</b>`,
    'many documents on one line': (n) => `<p>${many(n, (i) => `<a href=/${i}.pdf>Minutes</a> 3/4/2025 `)}`,
    'many documents in one row': (n) => `<table><tr>${many(n, (i) => `<td><a href=/${i}.pdf>Minutes</a>`)}`,
    'many headings': (n) => many(n, (i) => `<h2>Board ${i}</h2><a href=/${i}.pdf>Agenda</a>`),
    'many menus': (n) => many(n, (i) => `<div class=sidebar><a href=/${i}.pdf>Agenda</a></div>`),
    'many tabs': (n) =>
      many(n, (i) => `<a href=#t${i} role=tab>2025</a><div id=t${i}><a href=/${i}.pdf>Agenda</a></div>`),
  };
  test.each(Object.entries(PAGES))('%s', async (_, make) => {
    expect(await growsLinearly(readPage, make, 8000)).toBe(true);
  });
});

test('no jumble of pieces makes a parser throw, hang or outgrow a heap of 128 MB', async () => {
  const worker = new Worker(new URL('./fuzz-worker.ts', import.meta.url), {
    workerData: { seed: SEED, numRuns: 20 * RUNS },
    resourceLimits: { maxOldGenerationSizeMb: 128 },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
  const [fuzzed] = await once(worker, 'message', { signal: AbortSignal.timeout(25_000) }).finally(() =>
    worker.terminate(),
  );
  expect(fuzzed).toEqual(Object.keys(READERS));
});
