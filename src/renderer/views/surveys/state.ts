import { create } from 'zustand';
import type { SurveyRequest } from '../../../shared/contract/survey.ts';
import type { Survey } from '../../../shared/model/survey.ts';
import { DIRECTORY_WORDS, PARAMETER_WORDS } from '../../../shared/model/survey-words.ts';
import { describeEndpoints } from '../../../shared/wording/survey.ts';
import { api } from '../../api.ts';
import { onArrival, show, usePlace } from '../../app/navigation.ts';
import { attempt, toast } from '../../ui/index.ts';

export interface Running {
  /** Negative, so that it cannot be taken for a stored survey's. */
  id: number;
  typed: string;
  soFar?: Survey;
  cancel: () => void;
}

/** What the dialog for a new survey starts from. */
export type Draft = Omit<SurveyRequest, 'permitted'>;

interface Surveys {
  running: Running[];
  chosenId?: number;
  /** The survey that ended last, so that showing it takes no second trip. */
  ended?: { id: number; survey: Survey };
  draft?: Draft;
  /** The survey that the operator is asked about deleting. */
  doomed?: { id: number; name: string };
}

/** Surveys go on while the operator is in another view. */
export const useSurveys = create<Surveys>(() => ({ running: [] }));

let started = 0;

export function showSurvey(chosenId: number): void {
  useSurveys.setState({ chosenId });
  show('surveys');
}

/** Opens the dialog for a new survey. */
export function askToSurvey(typed = '', choices?: Partial<Draft>): void {
  useSurveys.setState({ draft: { typed, limits: {}, ...choices } });
  show('surveys');
}

/** Opens the dialog with every choice that `survey` was made with. Settings and the permission are taken afresh. */
export function surveyAgain({ seed, limits, chosenLimits, coverage, probing }: Survey): void {
  const { rps, concurrency, timeout, ...notFromSettings } = limits;
  // A survey from an earlier release says which kinds were looked for, but not with which words.
  const kinds = {
    directories: coverage.directories && DIRECTORY_WORDS,
    parameters: coverage.parameters && PARAMETER_WORDS,
  };
  askToSurvey(seed.requested, { limits: chosenLimits ?? notFromSettings, ...(probing ?? kinds) });
}

/** `next` is shown in its place. */
export async function deleteSurvey(id: number, next: number | undefined): Promise<void> {
  await api.survey.remove(id);
  useSurveys.setState({ chosenId: next, ended: undefined });
}

// Another view asks for a survey by coming here with an address.
onArrival('surveys', (subject) => typeof subject === 'string' && askToSurvey(subject));

export async function startSurvey(request: SurveyRequest): Promise<void> {
  const controller = new AbortController();
  const job: Running = { id: -++started, typed: request.typed, cancel: () => controller.abort() };
  const onProgress = (soFar: Survey): void =>
    useSurveys.setState(({ running }) => ({
      running: running.map((each) => (each.id === job.id ? { ...job, soFar } : each)),
    }));
  useSurveys.setState(({ running }) => ({ running: [job, ...running], chosenId: job.id, draft: undefined }));
  const ended = await attempt(() => api.survey.start(request, { signal: controller.signal, onProgress }));
  const watched = useSurveys.getState().chosenId === job.id;
  useSurveys.setState(({ running }) => ({
    running: running.filter(({ id }) => id !== job.id),
    ...(watched && { chosenId: ended?.id, ended }),
  }));
  if (!ended || (watched && usePlace.getState().view === 'surveys')) return;
  const { survey, id } = ended;
  toast(`${request.typed}: ${survey.problem ?? describeEndpoints(survey.endpoints.length, survey)}`, {
    tone: survey.problem ? 'bad' : 'good',
    action: { title: 'Show', run: () => showSurvey(id) },
  });
}
