import * as z from 'zod';
import { count } from '../model/count.ts';
import type { Grants } from '../model/grants.ts';
import type { HostDetail } from '../model/host-detail.ts';
import type { Promotions } from '../model/promotion.ts';
import type { Report } from '../model/report.ts';
import { Decision, type SeedChanges } from '../model/triage.ts';
import type { NextUndo, Undone, UndoStep } from '../model/undo.ts';
import { call, job } from './define.ts';
import { address, note, nothing, rowId, rowIds } from './inputs.ts';

const place = z.object({ strategy: z.string(), place: z.string().optional() });

export const triage = {
  /** Opens the store, and from then on sends `storeChanged`. */
  open: call(nothing).gives(),
  /** The rows that changed after a revision, a page at a time. */
  changes: call(count).gives<SeedChanges>(),
  detail: call(rowId).gives<HostDetail>(),
  /** The text of a response that evidence quotes. Others are not kept. */
  response: call(z.object({ investigationId: rowId, request: z.int() })).gives<string | null>(),
  /** Without a `strategy`, it means the recognition in hand. */
  decide: call(
    Decision.pick({ verdict: true }).extend({
      seedId: rowId,
      strategy: z.string().optional(),
      note: note.optional(),
    }),
  ).gives<UndoStep | null>(),
  promote: call(
    z.object({
      seedId: rowId,
      strategy: z.string(),
      id: z.string(),
      documents: z.boolean(),
      despiteWarnings: z.boolean(),
      replace: z.boolean(),
    }),
  ).gives<UndoStep>(),
  /** Promotes or accepts the recognition in hand, unless there is something to weigh first. */
  approve: call(rowId).gives<{ step?: UndoStep | null; asks?: boolean }>(),
  promoteMany: job(
    z.object({ seedIds: rowIds, replace: z.boolean().optional(), joins: rowId.optional() }),
  ).gives<Promotions>(),
  /** Probes one of a seed's places, and decides nothing. */
  probePlace: job(z.object({ seedId: rowId, place })).gives<Report>(),
  promotePlace: job(z.object({ seedId: rowId, place, despiteWarnings: z.boolean() })).gives<Promotions>(),
  /** Promotes what a survey recognised: all of it, or that at one address. */
  promoteFinds: job(z.object({ survey: rowId, url: z.string().optional() })).gives<Promotions>(),
  /** Pins a page on which nothing was recognised. */
  pinPage: job(rowId).gives<UndoStep>(),
  /** `owner` is a Source's id, or a seed that has none yet. */
  leaveOut: call(
    z.object({ owner: z.union([z.string(), rowId]), page: z.string(), leftOut: z.boolean() }),
  ).gives<UndoStep | null>(),
  /** Those of the host that an address is on. */
  grants: call(address).gives<Grants>(),
  setGrant: call(
    z.object({ address, grant: z.enum(['ignoreRobots', 'allowPrivate', 'intermediates']), given: z.boolean() }),
  ).gives<UndoStep | null>(),
  /** Names the latest act, and no more. */
  latestStep: call(nothing).gives<UndoStep | null>(),
  nextUndo: call(nothing).gives<NextUndo | null>(),
  undo: call(z.object({ id: rowId, confirmed: z.boolean() })).gives<Undone>(),
};
