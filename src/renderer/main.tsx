import './styles/tokens.css';
import './styles/base.css';
import './parts/parts.css';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { messageOf } from '../shared/wording/format.ts';
import { api, on } from './api.ts';
import { handleKey, runCommand } from './app/commands.ts';
import { useSession } from './app/session.ts';
import { Shell } from './shell/shell.tsx';
import { StoreRefused } from './shell/trouble.tsx';
import { toast } from './ui/index.ts';
import { ignoreSecondClicks } from './ui/second-click.ts';
import { focusList, submitCarriedOver } from './views/triage/intake.ts';
import { useTriage } from './views/triage/state.ts';
import { currentHost, refresh, startTriage, workQueue } from './views/triage/sync.ts';

const root = createRoot(document.getElementById('root') as HTMLElement);

async function start(): Promise<void> {
  const [session] = await Promise.all([api.desktop.session(), startTriage()]);
  useSession.setState(session);
  if (session.samples && !useTriage.getState().rows.length) await api.queue.addSamples().then(refresh);
  await currentHost();
  flushSync(() => root.render(<Shell />));
  focusList();
  void submitCarriedOver();
  // After the first paint, since loading the queue's worker takes a core.
  requestIdleCallback(workQueue, { timeout: 200 });
}

ignoreSecondClicks();
document.addEventListener('keydown', handleKey);
on('command', (id) => void runCommand(id));
on('notice', (message) => toast(message, { tone: 'bad' }));
// No top-level await: a lazy view imports this module, and would wait on it.
start().catch((error: unknown) => root.render(<StoreRefused reason={messageOf(error)} />));
