import { Ellipsis, Pause, Play, RefreshCw, RotateCcw, Route, Scissors, StickyNote, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { nameIn } from '../../../shared/model/fields.ts';
import { api, useQuery } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { GrantsControl } from '../../parts/grants.tsx';
import { showSeed } from '../../parts/seeds.ts';
import { editNote } from '../../parts/written.tsx';
import { Button, IconButton, Menu, SiteText, Url } from '../../ui/index.ts';
import { DriftPanel } from './drift-panel.tsx';
import { startRecheck, startRun, useJobs, useRunState } from './jobs.ts';
import { PinPane } from './pin-pane.tsx';
import { PruneDialog, RemoveDialog } from './removal-dialogs.tsx';
import { RunControls } from './run-controls.tsx';
import { RunsPane } from './runs-pane.tsx';

export function SourceDetails({ id }: { id: string }) {
  const { data } = useQuery(() => api.sources.detail(id), id);
  const running = useRunState(id);
  const rechecking = useJobs(({ recheck }) => !!recheck);
  // The Source on show may change under an open dialog, which keeps the one that it was opened for.
  const [dialog, setDialog] = useState<{ kind: 'prune' | 'remove'; id: string }>();
  const close = (): void => setDialog(undefined);
  const seedId = data?.seedId ?? undefined;
  const canResume = !!data?.canResume;
  const name = data && nameIn(data.fields);
  const more = [
    {
      id: 'restart-run',
      title: 'Start its run afresh',
      icon: RotateCcw,
      enabled: canResume && !running,
      run: () => startRun(id, true),
    },
    { id: 'source-note', title: 'Write a note…', icon: StickyNote, keys: 't', run: () => editNote(id, name ?? id) },
    {
      id: 'source-seed',
      title: 'Show its investigation',
      icon: Route,
      enabled: !!seedId,
      run: () => seedId && showSeed(seedId),
    },
    {
      id: 'prune-runs',
      title: 'Prune old runs…',
      icon: Scissors,
      enabled: !!data?.runs.length,
      run: () => setDialog({ kind: 'prune', id }),
    },
    {
      id: 'remove-source',
      title: 'Remove this Source…',
      icon: Trash2,
      enabled: !running,
      run: () => setDialog({ kind: 'remove', id }),
    },
  ];
  useCommands('Sources', [
    {
      id: 'run-source',
      title: canResume ? 'Resume its run' : 'Make a full run',
      icon: Play,
      keys: 'f',
      enabled: !running,
      run: () => startRun(id),
    },
    {
      id: 'pause-run',
      title: running?.inBatch ? 'Pause all runs' : 'Pause its run',
      icon: Pause,
      keys: 'p',
      enabled: !!running,
      run: () => running?.pause(),
    },
    {
      id: 'recheck-source',
      title: 'Recheck this Source',
      icon: RefreshCw,
      keys: 'c',
      enabled: !rechecking,
      run: () => startRecheck([id]),
    },
    ...more,
  ]);
  return (
    <div className="details">
      <div className="details-head">
        <div className="grow">
          <h2 className="row">
            <SiteText className="clip">{name ?? id}</SiteText>
          </h2>
          <div className="row muted">
            {name && <span className="source-id">{id} ·</span>}
            {data && <Url url={data.source.site} />}&nbsp;
          </div>
        </div>
        {data && <GrantsControl address={data.source.site} />}
        <Button icon={RefreshCw} keys="c" disabled={rechecking} onClick={() => void startRecheck([id])}>
          Recheck
        </Button>
        <RunControls id={id} state={running} canResume={canResume} />
        <Menu items={more}>
          <IconButton icon={Ellipsis} label="More for this Source" />
        </Menu>
      </div>
      {data && <DriftPanel key={id} source={data.source} />}
      {data && (
        <div className="source-panes">
          <RunsPane key={id} name={id} runs={data.runs} crawler={{ owner: id, leftOut: data.source.leftOut ?? [] }} />
          <PinPane {...data} />
        </div>
      )}
      {dialog?.kind === 'prune' && <PruneDialog id={dialog.id} onClose={close} />}
      {dialog?.kind === 'remove' && <RemoveDialog id={dialog.id} onClose={close} />}
    </div>
  );
}
