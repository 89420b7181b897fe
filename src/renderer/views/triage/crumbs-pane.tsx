import { useState } from 'react';
import { inert, plural } from '../../../shared/format.ts';
import type { Crumb } from '../../../shared/report.ts';
import { attempt, Button, Pane } from '../../ui/index.ts';
import { followCrumb, isNoise, showSeed } from './actions.ts';
import { HostName } from './host-name.tsx';
import { gistOf, StateIcon } from './seeds/seed-item.tsx';
import { type Host, useTriage } from './state.ts';
import { seedAt } from './sync.ts';

const SHOWN_AT_ONCE = 30;
const VIA: Record<Crumb['via'], string | undefined> = {
  recognition: 'the real address',
  redirect: 'redirect',
  refresh: 'refresh',
  frame: 'framed',
  enumeration: 'in the listing',
  link: undefined,
};

function CrumbRow({ host, crumb }: { host: Host; crumb: Crumb }) {
  const seed = useTriage(() => seedAt(crumb.url));
  const { url, links, via, hint } = crumb;
  const facts = [VIA[via] ?? plural(links, 'link'), hint && `${inert(hint)}?`].filter(Boolean).join(' · ');
  return (
    <li className="crumb">
      <HostName address={url} />
      <span className="muted small clip" title={facts}>
        {facts}
      </span>
      {seed ? (
        <Button small variant="quiet" title="Show it" onClick={() => void attempt(() => showSeed(seed.id))}>
          <StateIcon row={seed} />
          <span className="clip">{gistOf(seed)}</span>
        </Button>
      ) : (
        <Button
          small
          aria-label={`Investigate ${crumb.host}`}
          onClick={() => void attempt(() => followCrumb(host, crumb))}
        >
          Investigate
        </Button>
      )}
    </li>
  );
}

function CrumbList({ host, crumbs }: { host: Host; crumbs: Crumb[] }) {
  const [limit, setLimit] = useState(SHOWN_AT_ONCE);
  return (
    <ul>
      {crumbs.slice(0, limit).map((crumb) => (
        <CrumbRow key={crumb.url} host={host} crumb={crumb} />
      ))}
      {crumbs.length > limit && (
        <li className="padded">
          <Button small onClick={() => setLimit(limit * 4)}>
            Show more
          </Button>
        </li>
      )}
    </ul>
  );
}

export function CrumbsPane({ host }: { host: Host }) {
  const { row, report } = host;
  const crumbs = report?.crumbs ?? [];
  const { folded = [], shown = [] } = Object.groupBy(crumbs, (crumb) => (isNoise(crumb) ? 'folded' : 'shown'));
  return (
    <Pane title="Crumbs" note={crumbs.length > 0 && plural(crumbs.length, 'host')} resetOn={row.id}>
      {!crumbs.length && (
        <p className="muted small padded">{row.queued ? 'None so far.' : 'No other host was seen.'}</p>
      )}
      {shown.length > 0 && <CrumbList host={host} crumbs={shown} />}
      {folded.length > 0 && (
        <details className="fold crumb-fold">
          <summary>{plural(folded.length, 'social or utility host')}</summary>
          <CrumbList host={host} crumbs={folded} />
        </details>
      )}
    </Pane>
  );
}
