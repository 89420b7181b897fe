import { Fragment, type ReactNode, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import './pane.css';

interface Part {
  name: string;
  /** Pixels, or a percentage as text. A part without one takes what is left. */
  size?: number | string;
  min: number | string;
  content: ReactNode;
}

/** Parts side by side, with dividers that can be dragged. Their places are remembered under `id`. */
export function Split({ id, parts }: { id: string; parts: Part[] }) {
  const layout = useDefaultLayout({ id, storage: localStorage, onlySaveAfterUserInteractions: true });
  return (
    <Group className="split" defaultLayout={layout.defaultLayout} onLayoutChanged={layout.onLayoutChanged}>
      {parts.map(({ name, size, min, content }, index) => (
        <Fragment key={name}>
          {index > 0 && <Separator className="divider" aria-label={`Resize ${parts[index - 1]?.name}`} />}
          <Panel id={`${id}-${index}`} className="split-part" defaultSize={size} minSize={min}>
            {content}
          </Panel>
        </Fragment>
      ))}
    </Group>
  );
}

const narrow = matchMedia('(width < 1000px)');

function onResize(listener: () => void): () => void {
  narrow.addEventListener('change', listener);
  return () => narrow.removeEventListener('change', listener);
}

/** Whether there is too little room for panes side by side, as at 200% zoom. */
export const useNarrow = (): boolean => useSyncExternalStore(onResize, () => narrow.matches);
