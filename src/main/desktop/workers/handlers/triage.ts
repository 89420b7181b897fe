import type { Contract } from '../../../../shared/contract/index.ts';
import { decide } from '../../../jobs/decide.ts';
import { grant, withdraw } from '../../../jobs/grants.ts';
import { hostDetail, seedChanges } from '../../../jobs/host-detail.ts';
import { leaveOut } from '../../../jobs/leave-out.ts';
import { approve, promote } from '../../../jobs/promote.ts';
import { promoteFinds } from '../../../jobs/promote-finds.ts';
import { promoteMany, promotePlaces } from '../../../jobs/promote-many.ts';
import { nextUndo, undo } from '../../../jobs/undo.ts';
import { seedNumbered } from '../../../sources/results.ts';
import type { Handlers } from '../handler.ts';
import { watchStore } from '../store-watch.ts';

let watch: NodeJS.Timeout | undefined;

export default {
  open(_, { store, emit }) {
    watch ??= watchStore(store.path, () => emit('storeChanged', null));
  },
  changes: (revision, context) => seedChanges(context, revision),
  detail: (id, context) => hostDetail(context, id),
  response: ({ investigationId, request }, { store }) =>
    store.investigations.responseText(investigationId, request) ?? null,
  decide: ({ seedId, ...verdict }, context) => decide(context, seedId, verdict),
  promote: ({ seedId, ...choices }, context) => promote(context, seedId, choices),
  approve: (id, context) => approve(context, id),
  promoteMany: ({ seedIds, ...choices }, context) => promoteMany(context, seedIds, choices),
  async probePlace({ seedId, place }, context) {
    const { probePlace } = await import('../../../jobs/look.ts');
    return probePlace(context, seedNumbered(context.store, seedId), place);
  },
  promotePlace: ({ seedId, place, ...choices }, context) => promotePlaces(context, seedId, [place], choices),
  promoteFinds: ({ survey, url }, context) => promoteFinds(context, survey, url),
  pinPage: async (id, context) => (await import('../../../jobs/sources.ts')).pinPage(context, id),
  leaveOut: ({ owner, page, leftOut }, context) => leaveOut(context, owner, [page], leftOut),
  grants: (address, { store }) => store.grants.of(address),
  setGrant: ({ address, grant: name, given }, context) =>
    given ? grant(context, address, { [name]: true }) : withdraw(context, address, [name]),
  latestStep: (_, { store }) => store.undoSteps.latest ?? null,
  nextUndo: (_, context) => nextUndo(context),
  undo: (step, context) => undo(context, step),
} satisfies Handlers<Contract['triage']>;
