import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { RemovedSource } from '../../../shared/model/source.ts';
import { api, useQuery } from '../../api.ts';
import { Button, Url } from '../../ui/index.ts';
import { DeleteRunsDialog } from './removal-dialogs.tsx';
import { RunsPane } from './runs-pane.tsx';

/** The runs that a Source left behind. */
export function RemovedDetails({ removed }: { removed: RemovedSource }) {
  const { id, site } = removed;
  const { data: runs } = useQuery(() => api.sources.leftBehind({ id, site }), [id, site]);
  const [deleting, setDeleting] = useState<RemovedSource>();
  return (
    <div className="details">
      <div className="details-head">
        <div className="grow">
          <h2 className="clip">{id}</h2>
          <div className="row muted">
            <Url url={site} />
          </div>
        </div>
        <span className="muted">These runs belong to no Source. They return if the site is promoted.</span>
        <Button icon={Trash2} onClick={() => setDeleting(removed)}>
          Delete its runs…
        </Button>
      </div>
      <div className="source-panes" data-single>
        {runs && <RunsPane key={`${id} ${site}`} name={`${id} ${site}`} runs={runs} />}
      </div>
      {deleting && <DeleteRunsDialog {...deleting} onClose={() => setDeleting(undefined)} />}
    </div>
  );
}
