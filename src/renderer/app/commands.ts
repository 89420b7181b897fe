import type { LucideIcon } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { isMac } from '../ui/button.tsx';
import { attempt, toast } from '../ui/index.ts';
import { show, usePlace } from './navigation.ts';

/** Something that the operator can do by key, from the palette, or from the native menu, which names it by `id`. */
export interface Command {
  id: string;
  title: string;
  icon?: LucideIcon;
  /** Such as `a`, `shift+r`, `?` or `mod+k`. */
  keys?: string;
  enabled?: boolean;
  /** Whether holding the key repeats it. A decision never should. */
  repeats?: boolean;
  /** A second shortcut, which is not shown. */
  alias?: string;
  run: () => unknown;
}

interface Group {
  heading: string;
  commands: Command[];
}

const mounted = new Set<{ current: Group }>();

/** Offers commands for as long as the component is mounted. */
export function useCommands(heading: string, commands: Command[]): void {
  const group = useRef({ heading, commands });
  useLayoutEffect(() => {
    group.current = { heading, commands };
  });
  useLayoutEffect(() => {
    mounted.add(group);
    return () => void mounted.delete(group);
  }, []);
}

/** The props of a `Button` or an `IconButton` that runs a command. */
export const buttonFor = ({ title, icon, keys, run }: Command) => ({
  label: title,
  icon,
  keys,
  onClick: () => void attempt(run),
});

/** Every command on offer, by heading. */
export function commandGroups(): Group[] {
  const groups = Map.groupBy(mounted, ({ current }) => current.heading);
  return [...groups].map(([heading, parts]) => ({
    heading,
    commands: parts.flatMap(({ current }) => current.commands),
  }));
}

const find = (matches: (command: Command) => boolean): Command | undefined =>
  commandGroups()
    .flatMap(({ commands }) => commands)
    .find((command) => command.enabled !== false && matches(command));

export const modalIsOpen = (): boolean => document.querySelector('dialog[open], [role=dialog], [role=menu]') !== null;

export const isTyping = (target: EventTarget | null): target is HTMLElement =>
  target instanceof HTMLElement && target.matches('input:not([type=checkbox], [type=radio]), textarea, select');

/** Menu items that lead to their view from anywhere. A decision is never made on a host that is out of sight. */
const HOMES: Record<string, string> = { 'import-sources': 'sources', 'export-sources': 'sources' };
const FRAMES_TO_LOAD = 60;

export async function runCommand(id: string): Promise<void> {
  if (modalIsOpen()) return;
  const offered = (): Command | undefined => find((each) => each.id === id);
  const home = HOMES[id];
  if (home && usePlace.getState().view !== home) {
    show(home);
    for (let frame = 0; frame < FRAMES_TO_LOAD && !offered(); frame++) await new Promise(requestAnimationFrame);
  }
  const command = offered();
  if (command) await attempt(command.run);
  else toast('That does not apply to what is on show.', { tone: 'bad' });
}

export function handleKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || modalIsOpen()) return;
  const mod = isMac ? event.metaKey : event.ctrlKey && !event.altKey;
  if (isTyping(event.target)) {
    if (event.key === 'Escape') event.target.blur();
    if (!mod || event.key === 'z') return;
  }
  // AltGr types a character, which some keyboards need for "/" and "?".
  if (!mod && (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph')) return;
  const shift = event.shiftKey && /^[a-z]/i.test(event.key);
  const keys = [mod && 'mod', shift && 'shift', event.key.toLowerCase()].filter(Boolean).join('+');
  const command = find((each) => each.keys === keys || each.alias === keys);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || command.repeats) void attempt(command.run);
}
