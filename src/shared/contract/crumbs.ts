import * as z from 'zod';
import type { HostStanding, LedgerCrumb } from '../crumb-ledger.ts';
import { call, job, nothing } from './define.ts';

const host = z.string().max(300);

export const crumbs = {
  /** A job, since it reads every crumb ever left. */
  ledger: job(nothing).gives<LedgerCrumb[]>(),
  /** By host. */
  standings: call(z.array(host).max(1000)).gives<Record<string, HostStanding>>(),
  setIgnored: call(z.object({ host, ignored: z.boolean() })).gives(),
};
