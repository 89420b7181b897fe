import type { Compared } from '../../shared/model/survey.ts';
import { type ParameterWord, parametersOf } from '../../shared/model/survey-words.ts';
import { pageAddress } from '../walk/address.ts';
import { compareText } from './addresses.ts';
import type { Candidate, Finding, Trial } from './batch.ts';
import { holdsMarker, randomValue } from './marker.ts';
import type { Surveying } from './phase.ts';
import { runTrial } from './trial.ts';

type Tried = Candidate & Required<ParameterWord>;

/** One page for each path: the seed, then those that already take a query, then those with the most links, as lists have. */
function choosePages({ crawl }: Surveying, seed: string, count: number): string[] {
  const paths = Map.groupBy(crawl.read, ([url]) => url.split('?')[0]);
  const pages = [...paths.values()].map((variants) => {
    const [url, links] = variants.reduce((a, b) => (b[0].length < a[0].length ? b : a));
    const promise = variants[0]?.[0] === seed ? 2 : Number(variants.some(([each]) => each.includes('?')));
    return { url, links, promise };
  });
  pages.sort((a, b) => b.promise - a.promise || b.links - a.links || compareText(a.url, b.url));
  return pages.slice(0, count).map(({ url }) => url);
}

function trialOf(page: string, words: ParameterWord[]): Trial<Tried> {
  const present = new URL(page).searchParams;
  // Appended as text, since URLSearchParams would spell the page's own query anew.
  const withParameter = (name: string, value: string): string =>
    `${page}${page.includes('?') ? '&' : '?'}${new URLSearchParams({ [name]: value })}`;
  return {
    kind: 'parameters',
    label: page,
    baseline: page,
    control: (candidate) => withParameter(randomValue(), candidate?.value ?? randomValue()),
    candidates: words
      .filter(({ name }) => !present.has(name))
      .map(({ name, value = randomValue() }) => ({
        url: withParameter(name, value),
        name,
        value,
        echo: `${name} ${value}`,
      })),
    dismiss: ({ response }) => (response.cut ? { reason: 'max-parse-bytes' } : undefined),
  };
}

/** Tries each parameter on the most promising pages of the crawl, against the page itself and a random parameter. */
export async function discoverParameters(
  surveying: Surveying,
  seed: string,
  words: string[],
  pageCount: number,
  coverage: Compared & { pages: number },
): Promise<void> {
  const { state, readers } = surveying;
  const { parameters, refused } = parametersOf(words);
  const trials = choosePages(surveying, pageAddress(seed), pageCount).map((page) => trialOf(page, parameters));
  coverage.pages = trials.length;
  coverage.of = trials.reduce((sum, { candidates }) => sum + candidates.length, 0);
  state.commit({ skipped: refused.map(({ word, why }) => ({ url: word, reason: 'unsafe-word', detail: why })) });

  for (const trial of trials) {
    const url = trial.label;
    const prepare = async (findings: Finding<Tried>[]): Promise<() => void> => {
      // An address with a random value in it could not be investigated.
      const plain = findings.filter(({ candidate }) => !holdsMarker(candidate.url));
      const readings = await Promise.all(plain.map(({ response }) => readers.read(response)));
      const found = findings.map(({ candidate: { name }, observation }) => ({ url, name, observation }));
      return () => state.commit({ parameters: found, seeds: readings.flatMap(({ seeds }) => seeds) });
    };
    if (holdsMarker(url)) state.commit({ skipped: [{ url, reason: 'probe-marker' }] });
    else await runTrial(surveying, trial, prepare, (count) => (coverage.tried += count));
  }
}
