import type { Compared } from '../../shared/model/survey.ts';
import { type Shape, shapesOf } from '../../shared/model/survey-words.ts';
import type { Fetched } from '../authority/messages.ts';
import { isGone } from '../authority/statuses.ts';
import { type Answer, answerFrom } from './answers.ts';
import type { Candidate, Finding, Trial } from './batch.ts';
import { headOf } from './crawl.ts';
import { holdsMarker, lookalikeOf, randomValue } from './marker.ts';
import { isMissingPage } from './missing-page.ts';
import type { Surveying } from './phase.ts';
import { runTrial } from './trial.ts';

const dismiss: Trial<Candidate>['dismiss'] = ({ leg: { status }, response, signature }: Answer, control: Answer) => {
  // A missing page that suggests others is still missing.
  if (isGone(status)) return 'absent';
  if (status >= 500) return { reason: 'failed', detail: `It answers ${status}.` };
  // Of a body over the cap, only the status and type can be compared.
  return response.cut && signature.head === control.signature.head ? { reason: 'max-parse-bytes' } : undefined;
};

/** Tries each word under `folder`, against random names of the same shape. `seed` shows what a real page is like. */
export async function discoverDirectories(
  surveying: Surveying,
  folder: string,
  seed: Fetched,
  words: string[],
  coverage: Compared,
): Promise<void> {
  const { state, crawl, readers } = surveying;
  const { shapes, refused } = shapesOf(words);
  const seedAnswer = seed.status === 200 ? answerFrom(seed) : undefined;
  const real = seedAnswer && 'signature' in seedAnswer ? seedAnswer.signature : undefined;
  const address = (path: string): string => new URL(`./${path}`, folder).href;
  const known = (url: string): boolean => !!(state.endpoint(url) ?? state.endpoint(`${url}/`));
  coverage.of = shapes.reduce((sum, { paths }) => sum + paths.length, 0);
  state.commit({ skipped: refused.map(({ word, why }) => ({ url: word, reason: 'unsafe-word', detail: why })) });

  const prepare = async (findings: Finding<Candidate>[]): Promise<() => void> => {
    const staged = await Promise.all(
      findings.map(async ({ response, observation }) => ({
        visited: { head: headOf(response), reading: await readers.read(response) },
        observation,
      })),
    );
    return () => {
      for (const { visited, observation } of staged) crawl.adopt(visited, 1, { via: 'directory', observation });
    };
  };
  const trialOf = ({ parent, ending, paths }: Shape): Trial<Candidate> => ({
    kind: 'directories',
    label: address(`${parent}*${ending}`),
    control: () => address(parent + randomValue() + ending),
    lookalike: ({ echo: path }) => address(parent + lookalikeOf(path.slice(parent.length))),
    isMissingPage: (likeness, page, control) => isMissingPage(likeness, page, control, real),
    candidates: paths.map((path) => ({ url: address(path), echo: path })).filter(({ url }) => !known(url)),
    dismiss,
  });
  for (const shape of shapes) {
    const trial = trialOf(shape);
    coverage.tried += shape.paths.length - trial.candidates.length;
    if (holdsMarker(trial.label)) state.commit({ skipped: [{ url: trial.label, reason: 'probe-marker' }] });
    else await runTrial(surveying, trial, prepare, (count) => (coverage.tried += count));
  }
}
