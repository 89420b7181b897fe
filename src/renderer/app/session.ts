import { create } from 'zustand';
import type { Session } from '../../shared/contract/desktop.ts';

/** Filled in before the first render. */
export const useSession = create<Session>(() => ({
  storePath: '',
  samples: false,
  settings: { theme: 'system', contact: '', probeLimits: {}, runLimits: {} },
}));
