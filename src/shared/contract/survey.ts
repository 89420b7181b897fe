import * as z from 'zod';
import { LimitsSchema } from '../model/report.ts';
import type { Survey, SurveyRow } from '../model/survey.ts';
import { MAX_WORD_LENGTH, MAX_WORDS } from '../model/survey-words.ts';
import { call, fileJob, job, saveDialog } from './define.ts';
import { address, nothing, rowId } from './inputs.ts';

const words = z.array(z.string().max(MAX_WORD_LENGTH)).max(MAX_WORDS).optional();

const SurveyRequest = z.object({
  typed: address,
  limits: LimitsSchema.partial(),
  directories: words,
  parameters: words,
  parameterPages: z.int().positive().optional(),
  /** The operator has confirmed that they may probe this host. Without it, discovery is refused. */
  permitted: z.boolean(),
});
export type SurveyRequest = z.infer<typeof SurveyRequest>;

export const survey = {
  /** Its progress is the survey so far. It is stored when it ends, also if it is cancelled. */
  start: job(SurveyRequest).gives<{ id: number; survey: Survey }, Survey>(),
  list: call(nothing).gives<SurveyRow[]>(),
  /** A job, since a survey can hold tens of thousands of addresses. */
  get: job(rowId).gives<Survey>(),
  remove: call(rowId).gives<void>(),
  /** Fetches the certificate that this origin leaves out, and grants it. */
  fetchCertificate: job(address).gives<void>(),
  /** The row of this address in the list of hosts, if it has one. */
  seedOf: call(address).gives<number | null>(),
  save: fileJob(rowId, (id) => saveDialog('Save the survey', `survey-${id}`, 'json')).gives<string>(),
};
