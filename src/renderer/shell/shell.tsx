import { Command, FlaskConical, FolderOpen, Keyboard, Plus, Search, Settings, Undo2 } from 'lucide-react';
import { Suspense, useState } from 'react';
import logo from '../../../build/icon.svg';
import { inert } from '../../shared/wording/format.ts';
import { api, useQuery } from '../api.ts';
import { useCommands } from '../app/commands.ts';
import { show, usePlace } from '../app/navigation.ts';
import { useSession } from '../app/session.ts';
import { GrantDialog } from '../parts/grants.tsx';
import { LeftHostsDialog } from '../parts/many-hosts.tsx';
import { UndoDialog, undo } from '../parts/undo.tsx';
import { NoteDialog } from '../parts/written.tsx';
import { attempt, Button, IconButton } from '../ui/index.ts';
import { Toasts } from '../ui/toasts.tsx';
import { focusComposer, openList } from '../views/triage/intake.ts';
import { Drops } from './drops.tsx';
import { KeysDialog, Palette } from './palette.tsx';
import { SettingsDialog } from './settings-dialog.tsx';
import { Tabs } from './tabs.tsx';
import { ViewBoundary } from './trouble.tsx';
import { views } from './views.ts';
import './shell.css';

const DIALOGS = { palette: Palette, keys: KeysDialog, settings: SettingsDialog };

const showSamples = (shown: boolean) => (): Promise<void> => api.desktop.showSamples(shown);

export function Shell() {
  const { view } = usePlace();
  const { samples } = useSession();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const latest = useQuery(() => api.triage.latestStep()).data;
  const undoTitle = latest ? `Undo: ${inert(latest.what)}` : 'Undo';
  const Shown = views.find(({ id }) => id === view)?.Component;
  const OpenDialog = dialog && DIALOGS[dialog];
  useCommands('Hosts', [
    { id: 'add-hosts', title: 'Add hosts', icon: Plus, keys: 'n', run: focusComposer },
    { id: 'open-list', title: 'Open a host list…', icon: FolderOpen, keys: 'mod+o', run: openList },
  ]);
  useCommands(
    'Go to',
    views.map(({ id, title, icon, keys }) => ({ id: `show-${id}`, title, icon, keys, run: () => show(id) })),
  );
  useCommands('Leadline', [
    { id: 'undo', title: undoTitle, icon: Undo2, keys: 'u', alias: 'mod+z', run: undo },
    { id: 'palette', title: 'Command palette', icon: Command, keys: 'mod+k', run: () => setDialog('palette') },
    { id: 'keys', title: 'Keyboard shortcuts', icon: Keyboard, keys: '?', run: () => setDialog('keys') },
    { id: 'settings', title: 'Settings…', icon: Settings, keys: 'mod+,', run: () => setDialog('settings') },
    { id: 'samples', title: 'Try ten sample hosts', icon: FlaskConical, run: showSamples(true) },
    { id: 'own-store', title: 'Back to my hosts', icon: FlaskConical, enabled: samples, run: showSamples(false) },
  ]);
  return (
    <div className="shell">
      <header>
        <div className="top-bar">
          <img src={logo} alt="" width={22} height={22} />
          <strong className="brand">Leadline</strong>
          <Tabs />
          <Button variant="quiet" icon={Search} keys="mod+k" aria-label="Commands" onClick={() => setDialog('palette')}>
            <span className="roomy">Commands</span>
          </Button>
          <IconButton icon={Undo2} label={undoTitle} keys="u" disabled={!latest} onClick={() => void undo()} />
          <IconButton icon={Settings} label="Settings" keys="mod+," onClick={() => setDialog('settings')} />
        </div>
        {samples && (
          <div className="samples-bar small" data-tone="violet">
            <FlaskConical data-tone="violet" />
            <span className="clip grow">
              <strong>Sample hosts.</strong> Nothing that you do here is kept, and your own store is untouched.
            </span>
            <Button small onClick={() => void attempt(showSamples(false))}>
              Back to my hosts
            </Button>
          </div>
        )}
      </header>
      <main>
        <ViewBoundary key={view}>
          <Suspense>{Shown && <Shown />}</Suspense>
        </ViewBoundary>
      </main>
      {OpenDialog && <OpenDialog key={dialog} onClose={() => setDialog(undefined)} />}
      <UndoDialog />
      <GrantDialog />
      <NoteDialog />
      <LeftHostsDialog />
      <Drops />
      <Toasts />
    </div>
  );
}
