import type { SkipReason } from '../../../shared/model/kept-files.ts';

/** A record gave no file. The fetch goes on with the others. */
export class NotKept extends Error {
  readonly reason: SkipReason;

  constructor(reason: SkipReason, message: string) {
    super(message);
    this.reason = reason;
  }
}
