import {
  CalendarClock,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleEllipsis,
  CircleHelp,
  CircleOff,
  Clock,
  CloudOff,
  CornerDownRight,
  Database,
  FileQuestion,
  Lock,
  type LucideIcon,
  Moon,
  ShieldX,
} from 'lucide-react';
import { type CoverageRow, type CoverageStatus, type LapseKind, lapseOf } from '../../../shared/model/coverage.ts';
import type { Tone } from '../../ui/index.ts';

export type Mark = CoverageStatus | LapseKind;

/** In the order in which they need the analyst. */
export const MARKS: Record<Mark, { icon: LucideIcon; tone: Tone }> = {
  failing: { icon: CircleAlert, tone: 'bad' },
  overdue: { icon: CalendarClock, tone: 'warn' },
  partly: { icon: CircleEllipsis, tone: 'accent' },
  quiet: { icon: Moon, tone: 'warn' },
  'not-run': { icon: Database, tone: 'accent' },
  undecided: { icon: CircleHelp, tone: 'violet' },
  waiting: { icon: Clock, tone: 'plain' },
  crumb: { icon: CornerDownRight, tone: 'accent' },
  closed: { icon: Lock, tone: 'warn' },
  blocked: { icon: ShieldX, tone: 'warn' },
  'no-records': { icon: FileQuestion, tone: 'plain' },
  nothing: { icon: CircleDashed, tone: 'plain' },
  unreachable: { icon: CloudOff, tone: 'bad' },
  'no-host': { icon: CircleOff, tone: 'plain' },
  covered: { icon: CircleCheck, tone: 'good' },
};

/** A covered body that has lapsed shows as its lapse, and so is never green. */
export const markOf = (row: CoverageRow): Mark => (row.status === 'covered' && lapseOf(row)) || row.status;
