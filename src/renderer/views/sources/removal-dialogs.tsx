import { useState } from 'react';
import type { RemovedSource } from '../../../shared/model/source.ts';
import { inert, plural } from '../../../shared/wording/format.ts';
import { api, useQuery } from '../../api.ts';
import { done } from '../../parts/undo.tsx';
import { Confirm, Field, toast } from '../../ui/index.ts';

interface Props {
  id: string;
  onClose: () => void;
}

export function RemoveDialog({ id, onClose }: Props) {
  const work = async () => done(await api.sources.remove(id));
  return (
    <Confirm title={`Remove ${id}?`} verb="Remove" work={work} onClose={onClose}>
      <p>Its pin goes. Its runs stay, under Removed, and come back if you undo this or promote the site again.</p>
    </Confirm>
  );
}

export function DeleteRunsDialog({ id, site, runs, onClose }: Props & RemovedSource) {
  const work = async () => toast(`Deleted ${plural(await api.sources.deleteLeftBehind({ id, site }), 'run')}.`);
  return (
    <Confirm title={`Delete the runs of ${id}?`} verb="Delete" work={work} onClose={onClose}>
      <p className="break">{`This deletes ${plural(runs, 'run')} of ${inert(site)} for good.`}</p>
    </Confirm>
  );
}

export function PruneDialog({ id, onClose }: Props) {
  const [keep, setKeep] = useState('3');
  const pruning = { source: id, keep: Number(keep) };
  const { data: going } = useQuery(() => api.runs.prunable(pruning), pruning);
  const work = async () => toast(`Pruned ${plural((await api.runs.prune(pruning)).length, 'run')}.`);
  return (
    <Confirm title={`Prune the runs of ${id}`} verb="Prune" work={work} onClose={onClose}>
      <Field label="Finished runs to keep" hint="Above 0, the latest whole run always stays.">
        <input
          type="number"
          required
          min={0}
          data-autofocus
          value={keep}
          onChange={({ target }) => setKeep(target.value)}
        />
      </Field>
      <p aria-live="polite">
        {going === undefined || !keep ? '\u00a0' : `This deletes ${plural(going, 'run')} for good.`}
      </p>
    </Confirm>
  );
}
