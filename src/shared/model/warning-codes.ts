import type { StopReason } from './extent.ts';

export type DriftKind = 'unrecognised' | 'version' | 'outranked' | 'redirected' | 'blocked' | 'collapsed';

type GrantCode = 'robots-overridden' | 'private-allowed' | 'missing-intermediate';

type HostCode = 'plain-http' | 'seed-status' | 'seed-cut' | 'script-only' | 'closed' | 'no-access';

type RecognitionCode = 'unconfirmed' | 'not-looked' | 'strategy-failed' | 'no-records-yet' | 'no-addresses';

type SampleCode =
  | 'identical-samples'
  | 'alike-samples'
  | 'broken-samples'
  | 'sample-dead-end'
  | 'soft-404'
  | 'html-not-documents'
  | 'not-checked';

/** What a walk left out, or could not see. */
type WalkCode =
  | 'dead-links'
  | 'links-unread'
  | 'forbidden-addresses'
  | 'unusable-addresses'
  | 'no-address'
  | 'other-hosts'
  | 'rewritten-origin'
  | 'left-out'
  | 'one-view'
  | 'one-list'
  | 'records-only'
  | 'listed-committees-only'
  | 'unverified-walk'
  | 'state-full';

export type WarningCode =
  GrantCode | HostCode | RecognitionCode | SampleCode | WalkCode | StopReason | `drift-${DriftKind}`;
