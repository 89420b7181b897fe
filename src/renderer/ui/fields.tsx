import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { inert } from '../../shared/wording/format.ts';
import './fields.css';

/** A label above its control, with a hint or a problem below. */
export function Field({
  label,
  hint,
  problem,
  children,
}: {
  label: string;
  hint?: string;
  problem?: string;
  children: ReactNode;
}) {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {problem ? (
        <p className="field-problem" role="alert">
          {problem}
        </p>
      ) : (
        hint && <p className="muted small">{hint}</p>
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** A check box, with what it means below. */
export function Choice({ label, hint, checked, onChange }: ChoiceProps) {
  return (
    <div>
      <label className="choice">
        <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
        {label}
      </label>
      <p className="muted small break">{inert(hint)}</p>
    </div>
  );
}

interface SearchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchField({ label, onChange, ...rest }: SearchProps) {
  return (
    <div className="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
    </div>
  );
}

interface SegmentedProps<Value> {
  label: string;
  value: Value;
  options: { value: Value; title: string }[];
  onChange: (value: Value) => void;
}

/** One choice among a few. */
export function Segmented<Value extends string>({ label, value, options, onChange }: SegmentedProps<Value>) {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.title}
        </button>
      ))}
    </div>
  );
}
