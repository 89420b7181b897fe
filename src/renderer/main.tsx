import './styles/tokens.css';
import './styles/base.css';
import { createRoot } from 'react-dom/client';
import { api, on } from './api.ts';
import { handleKey, runCommand } from './app/commands.ts';
import { useSession } from './app/session.ts';
import { Shell } from './app/shell.tsx';
import { attempt, toast } from './ui/index.ts';

async function start(): Promise<void> {
  const [session] = await Promise.all([api.desktop.session(), attempt(api.store.watch)]);
  useSession.setState(session);
  createRoot(document.getElementById('root') as HTMLElement).render(<Shell />);
}

document.addEventListener('keydown', handleKey);
on('command', runCommand);
on('notice', (message) => toast(message, { tone: 'bad' }));
// No top-level await: a lazy view imports this module, and would wait on it.
void start();
