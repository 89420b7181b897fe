import type * as z from 'zod';
import type * as schemas from './part-schemas.ts';
import type { WarningCode } from './warning-codes.ts';

/** Why a request that recognition needed got no true answer. What it would have shown is unknown, and never absent. */
export type Doubt = z.infer<typeof schemas.Doubt>;

/** A strategy that could not be checked. With no `strategy`, the doubt bears on them all. */
export type Unchecked = z.infer<typeof schemas.Unchecked>;

export const doubtsAbout = ({ unchecked = [] }: { unchecked?: Unchecked[] }, strategy: string): Doubt[] =>
  unchecked.filter((doubt) => (doubt.strategy ?? strategy) === strategy);

export const isUnconfirmed = ({ code }: { code: WarningCode }): boolean => code === 'unconfirmed';
