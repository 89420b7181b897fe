import type { LedgerEntry } from '../../shared/model/ledger.ts';

/** The status says how the host is doing, and nothing of the address. */
export const isHostsTrouble = (status: number): boolean => status === 408 || status === 429 || status >= 500;

const PASSING = new Set([408, 429, 502, 503, 504]);

/** Trouble that comes from a rate limiter or a gateway, and so is worth a resend. */
export const mayPass = (status: number): boolean => PASSING.has(status);

export const asksToSlowDown = (status: number): boolean => status === 429 || status === 503;

export const wentUnanswered = ({ failure, status = 0 }: LedgerEntry): boolean => !!failure || isHostsTrouble(status);

/** The host will not show the address, which says nothing of what it holds. */
export const isRefusal = (status: number): boolean => status === 401 || status === 403;

export const isGone = (status: number): boolean => status === 404 || status === 410;
