import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './status.tsx';
import './pane.css';

interface PaneProps {
  title: string;
  /** Beside the title: a count, say. */
  note?: ReactNode;
  /** At the end of the title bar. */
  tools?: ReactNode;
  children: ReactNode;
}

/** An ARIA region with a title bar and a body that scrolls. */
export function Pane({ title, note, tools, children }: PaneProps) {
  return (
    <section className="pane" aria-label={title}>
      <div className="pane-head">
        <h2 className="label">{title}</h2>
        <span className="muted small clip grow">{note}</span>
        {tools}
      </div>
      <div className="pane-body" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}

/** A whole view: its heading and tools, then a body that fills the rest. */
export function View({ title, note, tools, children }: PaneProps) {
  return (
    <div className="view">
      <div className="view-head">
        <h1 className="clip">{title}</h1>
        <span className="muted clip grow">{note}</span>
        {tools}
      </div>
      <div className="view-body">{children}</div>
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  actions?: ReactNode;
  children?: ReactNode;
}

/** What stands where there is nothing to show: why, and what to do. With `tone="bad"` it is an error state. */
export function EmptyState({ icon: Icon, title, tone = 'plain', actions, children }: EmptyProps) {
  return (
    <div className="empty" data-tone={tone}>
      <span className="empty-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      {children && <p className="muted break">{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}
