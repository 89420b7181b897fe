import type { Address, RecordKind } from './address.ts';

export const MAX_BODY_LENGTH = 200;

/** What a correction applies to, from the widest to the narrowest. */
export const CORRECTION_TARGETS = ['body', 'pattern', 'page', 'file'] as const;
export type CorrectionTarget = (typeof CORRECTION_TARGETS)[number];

export const CORRECTED_FIELDS = ['date', 'body', 'kind'] as const;
export type CorrectedField = (typeof CORRECTED_FIELDS)[number];

/** The analyst's word on some of a Source's records. An empty text takes a field's value away. */
export interface Correction {
  of: CorrectionTarget;
  match: string;
  date?: string;
  body?: string;
  kind?: RecordKind | '';
  excluded?: boolean;
}

export type SourceCorrection = { source: string; correction: Correction };

/** A field as the analyst typed it, where "none" takes its value away. */
export const typedValue = (text: string): string =>
  /^\s*none\s*$/i.test(text) ? '' : text.replace(/\s+/g, ' ').trim();

/** What corrections decide of a record. `date` is its day or its period. */
export type Filing = Partial<Record<CorrectedField, string>> & { excluded?: boolean };

export const filingOf = ({ date, period, body, kind }: Address): Filing => ({ date: date ?? period, body, kind });

export interface CorrectionPreview {
  /** How many records it applies to, and how many of those it alters. */
  matched: number;
  altered: number;
  /** The first of those that it alters. */
  examples: { url: string; title?: string; was: Filing; now: Filing }[];
}
