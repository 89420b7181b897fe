import { Suspense } from 'react';
import logo from '../../../build/icon.svg';
import { Toasts } from '../ui/toasts.tsx';
import { useCommands } from './commands.ts';
import { show, usePlace } from './navigation.ts';
import { views } from './views.ts';
import './shell.css';

const tabs = views.flatMap(({ id, tab }) => (tab ? [{ id, ...tab }] : []));

export function Shell() {
  const { view } = usePlace();
  const Shown = views.find(({ id }) => id === view)?.Component;
  useCommands(
    'Go to',
    tabs.map(({ id, ...tab }) => ({ ...tab, id: `show-${id}`, run: () => show(id) })),
  );
  return (
    <div className="shell">
      <header className="top-bar">
        <img src={logo} alt="" width={22} height={22} />
        <strong className="brand">Leadline</strong>
        <nav aria-label="Views" className="tabs">
          {tabs.map(({ id, title, icon: Icon }) => (
            <button key={id} type="button" aria-current={id === view ? 'page' : undefined} onClick={() => show(id)}>
              <Icon />
              {title}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <Suspense>{Shown && <Shown />}</Suspense>
      </main>
      <Toasts />
    </div>
  );
}
