import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import './pane.css';

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  rowHeight: number;
  /** In a dialog, it takes the focus. */
  autoFocus?: boolean;
  /** With `onSelect` it is a list box, worked by the arrow keys. Its rows must then hold no control. */
  selected?: number;
  onSelect?: (item: Item, index: number) => void;
  /** Called when the last rows come into view, for a list that loads in pages. */
  onEnd?: () => void;
  /** The cells of a row, which is a flex row. */
  children: (item: Item, index: number) => ReactNode;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: 1e9, Home: -1e9 };

/** Draws only the rows in view. It fills the height that its flex parent leaves. */
export function VirtualList<Item>({
  label,
  items,
  rowHeight,
  autoFocus,
  selected = -1,
  onSelect,
  onEnd,
  children,
}: VirtualListProps<Item>) {
  const ref = useRef<HTMLDivElement>(null);
  const id = useId();
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => ref.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  const rows = list.getVirtualItems();
  const atEnd = rows.at(-1)?.index === items.length - 1;
  useEffect(() => {
    if (selected >= 0) list.scrollToIndex(selected);
  }, [list, selected]);
  useEffect(() => {
    if (atEnd) onEnd?.();
  }, [atEnd, onEnd]);

  const step = (event: KeyboardEvent): void => {
    const index = Math.max(0, Math.min(selected + (STEPS[event.key] ?? 0), items.length - 1));
    const item = items[index];
    if (!onSelect || !STEPS[event.key] || item === undefined) return;
    event.preventDefault();
    onSelect(item, index);
  };
  return (
    <div
      ref={ref}
      className="virtual"
      role={onSelect ? 'listbox' : 'list'}
      aria-label={label}
      aria-activedescendant={rows.some(({ index }) => index === selected) ? `${id}-${selected}` : undefined}
      tabIndex={0}
      data-autofocus={autoFocus}
      onKeyDown={step}
    >
      <div role="presentation" style={{ height: list.getTotalSize(), position: 'relative' }}>
        {rows.map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              className="virtual-row"
              role={onSelect ? 'option' : 'listitem'}
              aria-selected={onSelect && index === selected}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ height: rowHeight, transform: `translateY(${start}px)` }}
              onClick={() => onSelect?.(item, index)}
            >
              {children(item, index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
