import type { Request } from '../authority/messages.ts';
import type { Step } from './step.ts';

/** A strategy's step, and its place in the walk. */
export interface Job {
  step: Step;
  request: Request;
  depth: number;
  hops: number;
  /** What the page before this one held, to tell a pager that does not advance. */
  previous?: string;
  /** The HTML page that a person would open to see what it gives. */
  listedOn?: string;
  /** It has been asked again because its answer seemed cut. */
  doubted?: boolean;
  /** Its names in a run's journal. */
  trail?: Trail;
}

export interface Trail {
  key: string;
  /** The key of its pager's first page. */
  branch: string;
}

export const requestOf = ({ request }: Step): Request => (typeof request === 'string' ? { url: request } : request);
