import type { Limits } from '../../shared/model/limits.ts';
import type { Report } from '../../shared/model/report.ts';
import type { Source } from '../../shared/model/source.ts';
import type { AuthorityOptions } from '../authority/authority.ts';

/** Its head has come, or its whole body. */
export type SeedStage = 'answered' | 'read';

export interface InvestigateOptions extends Omit<AuthorityOptions, 'limits'> {
  /** Laid over the probe's limits. */
  limits?: Partial<Limits>;
  /** False stops after recognition. */
  probe?: boolean;
  /** Walk the recognition with this key, or this strategy's best. If there is none, there is no probe. */
  strategy?: string;
  /** Walk the best recognition that is not among these keys. */
  rejected?: string[];
  /** Given for a look at a Source, which keeps to its pin. */
  pinned?: Pick<Source, 'scope' | 'leftOut'>;
  /** The report so far: once the verdict is in, then as the probe grows. */
  onUpdate?: (report: Report) => void;
  onSeed?: (stage: SeedStage) => void;
}
