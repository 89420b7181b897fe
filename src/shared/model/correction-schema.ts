import * as z from 'zod';
import { CORRECTION_TARGETS, type Correction, MAX_BODY_LENGTH } from './corrections.ts';
import { isDayOrPeriod } from './days.ts';
import { MAX_URL_LENGTH } from './limits.ts';
import { RECORD_KINDS } from './record-kinds.ts';

export const CorrectionSchema = z
  .strictObject({
    of: z.enum(CORRECTION_TARGETS),
    match: z
      .string()
      .min(1)
      .max(MAX_URL_LENGTH)
      .describe("The file's or the page's address, a pattern in which * is any text, or the body's name."),
    date: z
      .string()
      .refine((text) => !text || isDayOrPeriod(text), 'A date is written 2026-03-04, or 2026-03 or 2026 for a period.')
      .optional(),
    body: z.string().max(MAX_BODY_LENGTH).optional(),
    kind: z.enum([...RECORD_KINDS, ''], `A kind is one of ${RECORD_KINDS.join(', ')}.`).optional(),
    excluded: z.boolean().optional().describe('False takes a record back from a wider exclusion.'),
  })
  .refine(({ date, body, kind, excluded }) => (date ?? body ?? kind ?? excluded) !== undefined, {
    error: 'A correction sets a date, a body or a kind, or excludes.',
  }) satisfies z.ZodType<Correction>;
