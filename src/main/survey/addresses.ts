import { KiB } from '../../shared/model/limits.ts';
import { pageAddress } from '../walk/address.ts';

/** Tighter than the authority's bound, because a survey holds tens of thousands of addresses. */
export const MAX_ADDRESS = 2 * KiB;

/** An address as it may be recorded: in its one spelling, bounded, and without a user name or password. */
export const shown = (url: URL): string => pageAddress(url.origin + url.pathname + url.search).slice(0, MAX_ADDRESS);

/** By code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
