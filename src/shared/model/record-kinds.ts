/** Apart from their schema, since the window carries no zod. */
export const RECORD_KINDS = [
  'agenda',
  'minutes',
  'packet',
  'notice',
  'resolution',
  'budget',
  'report',
  'opinion',
  'recording',
  'dataset',
] as const;
