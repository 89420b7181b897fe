import type { Contract } from '../../../../shared/contract/index.ts';
import { Refusal } from '../../../../shared/model/refusal.ts';
import type { Survey } from '../../../../shared/model/survey.ts';
import { writeAtomically } from '../../../sources/atomic-file.ts';
import type { Store } from '../../../store/store.ts';
import type { Handlers } from '../handler.ts';

function stored(store: Store, id: number): Survey {
  const survey = store.surveys.get(id);
  if (!survey) throw new Refusal(`There is no survey ${id}.`);
  return survey;
}

export default {
  async start({ typed, permitted, limits, ...request }, context) {
    const { surveyHost } = await import('../../../jobs/survey-host.ts');
    const permittedVia = permitted ? 'window' : undefined;
    return surveyHost({ ...context, limits }, typed, {
      ...request,
      permittedVia,
      onUpdate: context.progress,
    });
  },
  async fetchCertificate(origin, context) {
    const { grant, missingCertificates } = await import('../../../jobs/grants.ts');
    grant(context, origin, await missingCertificates(context, origin));
  },
  list: (_, { store }) => store.surveys.list(),
  get: (id, { store }) => stored(store, id),
  remove: (id, { store }) => store.surveys.remove(id),
  seedOf: (typed, { store }) => store.seeds.idOf(typed) ?? null,
  async save(id, { store, path }) {
    await writeAtomically(path, `${JSON.stringify(stored(store, id), null, 2)}\n`, store.path);
    return path;
  },
} satisfies Handlers<Contract['survey']>;
