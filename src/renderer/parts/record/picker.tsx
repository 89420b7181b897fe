import { Command as List } from 'cmdk';
import { Check, ChevronDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import type { Condition } from '../../../shared/model/record-filter.ts';
import type { FilterOption } from '../../../shared/model/record-query.ts';
import { folded, termsOf } from '../../../shared/model/search-terms.ts';
import { formatNumber, inert } from '../../../shared/wording/format.ts';
import { useAnswer } from '../../api.ts';
import { modalIsOpen, useCommands } from '../../app/commands.ts';
import { SiteText, Spinner } from '../../ui/index.ts';

const OPTIONS_SHOWN = 100;

interface DropdownProps {
  title: string;
  keys: string;
  /** What it is set to, if it narrows the list. */
  value?: string;
  children: (close: () => void) => ReactNode;
}

/** A filter's button, and the panel that it or its key opens. */
export function Dropdown({ title, keys, value, children }: DropdownProps) {
  const [open, setOpen] = useState(false);
  useCommands('Filters', [
    { id: `filter-by-${title}`, title: `Filter by ${title.toLowerCase()}`, keys, run: () => setOpen(true) },
  ]);
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        className="filter-button"
        data-set={!!value}
        title={`Filter by ${title.toLowerCase()} (${keys.toUpperCase()})`}
      >
        <span>{title}</span>
        {value && <bdi className="clip">{inert(value)}</bdi>}
        <ChevronDown />
      </Popover.Trigger>
      <Popover.Content
        className="menu filter-panel"
        aria-label={title}
        align="start"
        sideOffset={4}
        collisionPadding={8}
        // The focus returns a moment later, and would close a panel that a key has opened since.
        onCloseAutoFocus={(event) => modalIsOpen() && event.preventDefault()}
      >
        {children(() => setOpen(false))}
      </Popover.Content>
    </Popover.Root>
  );
}

export const isSame = (a: Condition, b: Condition): boolean => a.field === b.field && a.text === b.text;

interface OptionsProps {
  title: string;
  load: () => Promise<FilterOption[]>;
  picked: Condition[];
  toggle: (condition: Condition) => void;
}

/** The values of a field with their counts, narrowed by typing. They are counted when it opens. */
export function Options({ title, load, picked, toggle }: OptionsProps) {
  const [typed, setTyped] = useState('');
  const { data, error } = useAnswer(load);
  const isPicked = (option: Condition): boolean => picked.some((each) => isSame(each, option));
  const terms = termsOf(folded(typed));
  // A choice stays in view when the other filters leave it nothing, or it could not be taken back.
  const emptied = picked.filter((each) => data && !data.some((option) => isSame(each, option)));
  const options = [...emptied.map((each) => ({ ...each, label: each.text, count: 0 })), ...(data ?? [])]
    .filter(({ label, text }) => terms.every((term) => folded(`${label} ${text}`).includes(term)))
    .sort((a, b) => Number(isPicked(b)) - Number(isPicked(a)));
  const hidden = options.splice(OPTIONS_SHOWN).length;
  return (
    <List label={title} shouldFilter={false} vimBindings={false} loop>
      <List.Input placeholder="Type to narrow" value={typed} onValueChange={setTyped} />
      <List.List label={title}>
        {options.map(({ field, text, label, count }) => (
          <List.Item
            key={`${field}=${text}`}
            value={JSON.stringify([field, text])}
            className="menu-item"
            onSelect={() => toggle({ field, text })}
          >
            <span className="filter-tick">{isPicked({ field, text }) && <Check aria-label="Chosen" />}</span>
            <SiteText className="clip grow">{label}</SiteText>
            <span className="muted figure small">{formatNumber(count)}</span>
          </List.Item>
        ))}
      </List.List>
      {!data && !error && <Spinner />}
      {(error || (data && !options.length)) && <p className="muted small">{error ?? 'Nothing matches.'}</p>}
      {hidden > 0 && <p className="muted small">Type to find the other {formatNumber(hidden)}.</p>}
    </List>
  );
}
