import { FolderDown, FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { isNarrowed, type RecordQuery } from '../../../shared/model/record-query.ts';
import { plural } from '../../../shared/wording/format.ts';
import { api, useAnswer } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { attempt, Button, Dialog, DialogButtons, SiteText } from '../../ui/index.ts';
import { startFetch, useFetching } from './fetching.ts';
import './files.css';

function KeepDialog({ query, onClose }: { query: RecordQuery; onClose: () => void }) {
  const { data: latest } = useAnswer(() => api.kept.latestFolder());
  const { data: count } = useAnswer(() => api.search.count(query));
  const [chosen, setChosen] = useState<string>();
  const [recheck, setRecheck] = useState(false);
  const folder = chosen ?? latest;
  const choose = async (): Promise<string | undefined> => {
    const picked = (await attempt(() => api.kept.chooseFolder())) ?? undefined;
    if (picked) setChosen(picked);
    return picked;
  };
  const start = async (): Promise<void> => {
    const into = folder ?? (await choose());
    if (!into) return;
    onClose();
    await startFetch({ folder: into, query, recheck });
  };
  const actions = <DialogButtons verb={folder ? 'Keep files' : 'Choose a folder…'} onCancel={onClose} focus="submit" />;
  return (
    <Dialog title="Keep files" onClose={onClose} onSubmit={() => void start()} actions={actions}>
      <div className="stack">
        <p>
          Of the <strong>{count === undefined ? 'records' : plural(count, 'record')}</strong>{' '}
          {isNarrowed(query) ? 'shown' : 'in all Sources'}, this downloads the files that the folder lacks, and those
          that have changed. Nothing is overwritten: an amended file is kept beside its earlier version.
        </p>
        {folder && (
          <div className="row kept-folder">
            <FolderOpen />
            <SiteText className="mono clip grow">{folder}</SiteText>
            <Button small onClick={() => void choose()}>
              Change…
            </Button>
          </div>
        )}
        {folder && (
          <label className="row">
            <input type="checkbox" checked={recheck} onChange={({ target }) => setRecheck(target.checked)} />
            Also ask whether each kept file has been replaced
          </label>
        )}
      </div>
    </Dialog>
  );
}

export function KeepFiles({ query }: { query: RecordQuery }) {
  const [asked, setAsked] = useState<RecordQuery>();
  const isRunning = useFetching(({ running }) => !!running);
  const command = {
    id: 'keep-files',
    title: 'Keep files…',
    icon: FolderDown,
    enabled: !isRunning,
    run: () => setAsked(query),
  };
  useCommands('Records', [command]);
  return (
    <>
      <Button {...buttonFor(command)} disabled={isRunning} />
      {asked && <KeepDialog query={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}
