import type { Promotions } from '../../shared/model/promotion.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { JobContext } from './context.ts';
import { promotePlaces } from './promote-many.ts';

/** Promotes what a survey recognised, or only that at `url`. Each is probed first, and belongs to the surveyed host. */
export async function promoteFinds(context: JobContext, surveyId: number, url?: string): Promise<Promotions> {
  const { store } = context;
  const survey = store.surveys.get(surveyId);
  if (!survey) throw new Refusal(`There is no survey ${surveyId}.`);
  const finds = survey.seeds.filter((find) => find.verdict === 'collectable' && find.url === (url ?? find.url));
  if (!finds.length) throw new Refusal('The survey found nothing there to collect.');
  const { requested } = survey.seed;
  const seedId = store.seeds.idOf(requested) ?? store.write(() => store.seeds.put(requested));
  const places = finds
    .filter(({ scope }) => !store.sources.idForScope(scope))
    .map((find) => ({ strategy: find.strategy, place: find.url }));
  return promotePlaces(context, seedId, places, { replace: false });
}
