import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './status.css';

export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad' | 'violet';

interface Toned {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'plain', icon: Icon, children }: Toned) {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

/** A tinted box for something that must be read. */
export function Callout({ tone = 'plain', icon: Icon, children }: Toned) {
  return (
    <div className="callout" data-tone={tone}>
      {Icon && <Icon />}
      <div className="stack tight grow break">{children}</div>
    </div>
  );
}

interface MeterProps {
  label: string;
  value: number;
  max: number;
  /** The reading in words, such as "9 of 25". */
  text: string;
  tone?: Tone;
}

export function Meter({ label, value, max, text, tone = 'accent' }: MeterProps) {
  const share = max ? Math.min(value / max, 1) : 0;
  return (
    <div
      className="meter"
      data-tone={tone}
      role="meter"
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      aria-valuetext={text}
    >
      <span className="muted clip">{label}</span>
      <span className="figure">{text}</span>
      <span className="bar">
        <span style={{ width: `${share * 100}%` }} />
      </span>
    </div>
  );
}

export const Spinner = () => <LoaderCircle className="spinner" data-tone="accent" />;
