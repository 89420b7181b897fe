import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { create } from 'zustand';
import { inert, messageOf } from '../../shared/wording/format.ts';
import { Button, IconButton } from './button.tsx';
import './overlays.css';

interface Toast {
  message: string;
  tone?: 'good' | 'bad';
  action?: { title: string; keys?: string; run: () => unknown };
}

const SHOWN_MS = { good: 5000, bad: 15_000 };

const useToast = create<{ shown?: Toast }>(() => ({}));
let timer: number | undefined;
const dismiss = (): void => useToast.setState({ shown: undefined });

/** Says briefly what just happened. It replaces the toast before it. */
export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  useToast.setState({ shown: { message, ...options } });
  window.clearTimeout(timer);
  timer = window.setTimeout(dismiss, SHOWN_MS[options.tone ?? 'good']);
}

/** Does something that the operator asked for, and tells them if it fails. */
export async function attempt<T>(work: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await work();
  } catch (error) {
    toast(messageOf(error), { tone: 'bad' });
    return undefined;
  }
}

export function Toasts() {
  const { shown } = useToast();
  const { tone = 'good', action } = shown ?? {};
  const Icon = tone === 'good' ? CircleCheck : CircleAlert;
  return (
    <div className="toasts" role="status">
      {shown && (
        <div className="toast">
          <Icon data-tone={tone} />
          <span className="break">{inert(shown.message.replace(/\s*\n\s*/g, ' '))}</span>
          {action && (
            <Button
              small
              keys={action.keys}
              onClick={() => {
                dismiss();
                void attempt(action.run);
              }}
            >
              {action.title}
            </Button>
          )}
          <IconButton small icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
