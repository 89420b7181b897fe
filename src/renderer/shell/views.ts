import { Blocks, Compass, Database, FileDiff, Files, ListChecks, type LucideIcon, Radar, Signpost } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { useUnread } from '../views/changes/unread.ts';
import TriageView from '../views/triage/triage-view.tsx';

interface ViewEntry {
  id: string;
  group: 'Find records' | 'Each week' | 'Reference';
  title: string;
  /** The analyst's question that its first screen answers. */
  answers: string;
  icon: LucideIcon;
  Component: ComponentType;
  /** What waits for the analyst there, such as "unread", and a hook that counts it. */
  count?: { of: string; use: () => number | undefined };
}

/** In the order of the work: find where the records are, and then each week run, read, look up and check. */
const entries: ViewEntry[] = [
  {
    id: 'triage',
    group: 'Find records',
    title: 'Triage',
    answers: "Where are this host's records?",
    icon: Radar,
    Component: TriageView,
  },
  {
    id: 'crumbs',
    group: 'Find records',
    title: 'Crumbs',
    answers: 'Which other hosts do they point to?',
    icon: Signpost,
    Component: lazy(() => import('../views/crumbs/crumbs-view.tsx')),
  },
  {
    id: 'surveys',
    group: 'Find records',
    title: 'Surveys',
    answers: 'What else does a host hold?',
    icon: Compass,
    Component: lazy(() => import('../views/surveys/surveys-view.tsx')),
  },
  {
    id: 'sources',
    group: 'Each week',
    title: 'Sources',
    answers: 'Did every Source run?',
    icon: Database,
    Component: lazy(() => import('../views/sources/sources-view.tsx')),
  },
  {
    id: 'changes',
    group: 'Each week',
    title: 'Changes',
    answers: 'What is new, and who is failing?',
    icon: FileDiff,
    Component: lazy(() => import('../views/changes/changes-view.tsx')),
    count: { of: 'unread', use: useUnread },
  },
  {
    id: 'records',
    group: 'Each week',
    title: 'Records',
    answers: 'What has been published, what meets soon, and what is missing?',
    icon: Files,
    Component: lazy(() => import('../views/records/records-view.tsx')),
  },
  {
    id: 'coverage',
    group: 'Each week',
    title: 'Coverage',
    answers: 'Which of my bodies are covered?',
    icon: ListChecks,
    Component: lazy(() => import('../views/coverage/coverage-view.tsx')),
  },
  {
    id: 'strategies',
    group: 'Reference',
    title: 'Strategies',
    answers: 'What can Leadline read?',
    icon: Blocks,
    Component: lazy(() => import('../views/strategies/strategies-view.tsx')),
  },
];

export const views = entries.map((entry, index) => ({ ...entry, keys: `mod+${index + 1}` }));
