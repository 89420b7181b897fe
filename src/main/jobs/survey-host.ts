import type { Permission, Survey } from '../../shared/model/survey.ts';
import { permissionNeeded } from '../../shared/model/survey-words.ts';
import type { AuthorityOptions } from '../authority/authority.ts';
import { withStandings } from '../sources/known-crumbs.ts';
import { type SurveyOptions, survey, surveyAddress } from '../survey/survey.ts';
import type { JobContext } from './context.ts';
import { termsFor } from './terms.ts';

const INTERRUPTED = 'It was interrupted. This is what it had saved by then.';

interface Options extends Omit<SurveyOptions, 'permission' | keyof AuthorityOptions> {
  /** Where the operator confirmed that they may probe this host, if they did. */
  permittedVia?: Permission['via'];
}

/** Records the operator's permission, surveys the host, and stores what it finds as it goes. */
export async function surveyHost(
  context: JobContext,
  typed: string,
  options: Options,
): Promise<{ id: number; survey: Survey }> {
  const { store } = context;
  const terms = termsFor(context, typed, 'survey');
  const { host } = surveyAddress(typed).url;
  const needed = permissionNeeded(options, terms.limits.maxRequests);
  const via = needed.phases.length ? options.permittedVia : undefined;
  const permission = via && { host, ...needed, via, at: new Date().toISOString() };
  if (permission) store.surveys.permit(permission);
  const chosenLimits = context.limits ?? {};
  let id: number | undefined;
  const onCheckpoint = (soFar: Survey): void => {
    try {
      id = store.surveys.save({ ...soFar, chosenLimits, stoppedBecause: INTERRUPTED }, id);
    } catch {
      // A busy store must not end the survey. If the trouble lasts, the last write reports it.
    }
  };
  try {
    const result = { ...(await survey(typed, { ...options, ...terms, permission, onCheckpoint })), chosenLimits };
    return store.write(() => {
      store.crumbs.record(result);
      return { id: store.surveys.save(result, id), survey: withStandings(store, result) };
    });
  } catch (error) {
    if (id) store.surveys.release(id);
    throw error;
  }
}
