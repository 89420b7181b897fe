import { CircleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { plural } from '../../../../shared/format.ts';
import { attempt, Button, Dialog, IconButton } from '../../../ui/index.ts';
import { SkippedRows } from '../dialogs/skipped-rows.tsx';
import { addHosts, focusList, takeText, useIntake } from '../intake.ts';

async function submit(): Promise<void> {
  const { draft } = useIntake.getState();
  if (!draft.trim()) return;
  useIntake.setState({ draft: '' });
  const count = await attempt(() => addHosts({ content: draft }));
  if (!count) useIntake.setState((now) => ({ draft: now.draft || draft }));
  // Someone who types hosts one by one goes on typing, and their letters must not become decisions.
  else if (count > 1) focusList();
}

export function Composer({ autoFocus }: { autoFocus: boolean }) {
  const { draft, last } = useIntake();
  const [showsSkipped, setShowsSkipped] = useState(false);
  return (
    <div className="composer">
      <textarea
        aria-label="Hosts to investigate"
        placeholder="Paste hosts, or drop a list"
        autoFocus={autoFocus}
        wrap="off"
        value={draft}
        onChange={({ target }) => useIntake.setState({ draft: target.value })}
        onPaste={(event) => {
          if (takeText(event.clipboardData.getData('text'), true)) event.preventDefault();
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void submit();
        }}
      />
      {draft.trim() && (
        <Button variant="primary" keys="enter" onClick={() => void submit()}>
          Investigate
        </Button>
      )}
      {last && (
        <div className="row small" role="status">
          <CircleAlert data-tone="warn" />
          <button type="button" className="link grow" onClick={() => setShowsSkipped(true)}>
            {last.count ? '' : 'No host found: '}
            {plural(last.skippedCount, 'row')} skipped
          </button>
          <IconButton small icon={X} label="Dismiss" onClick={() => useIntake.setState({ last: undefined })} />
        </div>
      )}
      {last && showsSkipped && (
        <Dialog title="Rows that were skipped" size="wide" onClose={() => setShowsSkipped(false)}>
          <SkippedRows {...last} />
        </Dialog>
      )}
    </div>
  );
}
