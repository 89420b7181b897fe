import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import './button.css';

export const isMac = navigator.userAgent.includes('Macintosh');

const KEY_NAMES: Record<string, string> = {
  mod: isMac ? '⌘' : 'Ctrl',
  shift: isMac ? '⇧' : 'Shift',
  enter: '↵',
  escape: 'Esc',
  arrowdown: '↓',
  arrowup: '↑',
};

const capsOf = (keys: string): string[] => keys.split('+').map((key) => KEY_NAMES[key] ?? key.toUpperCase());

/** A shortcut such as `mod+k`, as key caps. */
export function Keys({ keys }: { keys: string }) {
  return (
    <span className="keys">
      {capsOf(keys).map((cap) => (
        <kbd key={cap}>{cap}</kbd>
      ))}
    </span>
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'default' | 'primary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: LucideIcon;
  /** The shortcut to show. `useCommands` is what makes it work. */
  keys?: string;
  /** Its text, when it has no children. */
  label?: string;
}

export function Button({
  variant = 'default',
  small,
  icon: Icon,
  keys,
  label,
  children = label,
  ...rest
}: ButtonProps) {
  return (
    <button type="button" className="button" data-variant={variant} data-small={small} {...rest}>
      {Icon && <Icon />}
      {children}
      {keys && (
        <span aria-hidden className="button-keys">
          <Keys keys={keys} />
        </span>
      )}
    </button>
  );
}

export function IconButton({ label, keys, ...rest }: ButtonProps & { label: string }) {
  const title = keys ? `${label} (${capsOf(keys).join(' ')})` : label;
  return <Button variant="quiet" data-icon aria-label={label} title={title} {...rest} />;
}
