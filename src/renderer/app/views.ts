import { Blocks, type LucideIcon } from 'lucide-react';
import { type ComponentType, lazy } from 'react';

interface ViewEntry {
  id: string;
  Component: ComponentType;
  /** Its place in the switcher. A view without one is reached by `show`. */
  tab?: { title: string; icon: LucideIcon; keys: string };
}

export const views: ViewEntry[] = [
  {
    id: 'strategies',
    Component: lazy(() => import('../views/strategies/strategies-view.tsx')),
    tab: { title: 'Strategies', icon: Blocks, keys: 'mod+4' },
  },
];
