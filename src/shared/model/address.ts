import * as z from 'zod';
import { RECORD_KINDS } from './record-kinds.ts';

/** What a strategy's addresses name. */
export const AddressUnit = z.enum(['pages', 'documents']);
export type AddressUnit = z.infer<typeof AddressUnit>;

export const RecordKind = z.enum(RECORD_KINDS);
export type RecordKind = z.infer<typeof RecordKind>;

/** Why a field has its value: the rule that found it, the words that it read, and the values that lost. */
export const Reason = z.object({
  rule: z.string(),
  quote: z.string(),
  rivals: z.array(z.object({ value: z.string(), rule: z.string(), quote: z.string() })).optional(),
});
export type Reason = z.infer<typeof Reason>;

export const MeetingStatus = z.enum(['cancelled', 'special']);
export type MeetingStatus = z.infer<typeof MeetingStatus>;

/** An address, with what the site shows of its record. No field is ever a guess. */
export const Address = z.object({
  url: z.string(),
  title: z.string().optional(),
  /** `YYYY-MM-DD`: the day of the meeting or the record where that is known, and else `modified`. */
  date: z.string().optional(),
  /** `YYYY` or `YYYY-MM`, where the site gives no day. */
  period: z.string().optional(),
  /** `YYYY-MM-DD`: the day of its last change. */
  modified: z.string().optional(),
  /** In bytes, as near as the site shows it. */
  size: z.number().optional(),
  /** The board, committee or publisher. */
  body: z.string().optional(),
  kind: RecordKind.optional(),
  /** The page that lists it. */
  foundOn: z.string().optional(),
  /** What its row says of its meeting. */
  meetingStatus: MeetingStatus.optional(),
  /** For each field that the reader inferred. A product's own fields have none. */
  reasons: z.partialRecord(z.enum(['date', 'period', 'body', 'kind']), Reason).optional(),
});
export type Address = z.infer<typeof Address>;

/** A meeting that a site lists, whether or not it has a file yet. */
export interface ListedMeeting {
  date: string;
  body?: string;
  title?: string;
  status?: MeetingStatus;
  foundOn?: string;
}
