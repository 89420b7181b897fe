import { Eye, EyeOff } from 'lucide-react';
import { useState } from 'react';
import type { Crumb, HostStanding } from '../../../shared/model/crumbs.ts';
import { isFolded } from '../../../shared/model/crumbs.ts';
import { describeStanding } from '../../../shared/wording/crumbs.ts';
import { inert, plural } from '../../../shared/wording/format.ts';
import { HostName } from '../../parts/host-name.tsx';
import { showSeed } from '../../parts/seeds.ts';
import { setIgnored, useStandings } from '../../parts/standing.tsx';
import { attempt, Button, IconButton, Pane, SiteText } from '../../ui/index.ts';
import { followCrumb } from './actions.ts';
import { ResultSummary, StateIcon } from './seeds/seed-item.tsx';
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
  script: 'in a script',
};

function CrumbRow({ host, crumb }: { host: Host; crumb: Crumb & HostStanding }) {
  const seed = useTriage(() => seedAt(crumb.url));
  const { url, links, via, hint, words } = crumb;
  const ignored = crumb.standing === 'ignored';
  // The button beside a listed host says its outcome.
  const note = describeStanding(seed ? { ...crumb, investigated: undefined } : crumb);
  const facts = [VIA[via] ?? plural(links, 'link'), hint && `${inert(hint)}?`].filter(Boolean).join(' · ');
  return (
    <li className="crumb">
      <div className="row crumb-head">
        <HostName address={url} />
        <IconButton
          small
          icon={ignored ? Eye : EyeOff}
          label={`${ignored ? 'Stop ignoring' : 'Ignore'} ${crumb.host}`}
          onClick={() => void attempt(() => setIgnored(crumb.host, !ignored))}
        />
      </div>
      {words && <SiteText className="crumb-note small clip">{`“${words}”`}</SiteText>}
      {note && (
        <SiteText className={`crumb-note small break ${crumb.rejections.length ? 'rejected' : ''}`}>{note}</SiteText>
      )}
      <span className="muted small clip" title={facts}>
        {facts}
      </span>
      {seed ? (
        <Button small variant="quiet" title="Show it" onClick={() => void attempt(() => showSeed(seed.id))}>
          <StateIcon row={seed} />
          <ResultSummary row={seed} />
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

function CrumbList({ host, crumbs }: { host: Host; crumbs: (Crumb & HostStanding)[] }) {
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
  const standings = useStandings(crumbs.map((crumb) => crumb.host));
  const known = crumbs.flatMap((crumb) => {
    const standing = standings.get(crumb.host);
    return standing ? { ...crumb, ...standing } : [];
  });
  const { folded = [], shown = [] } = Object.groupBy(known, (crumb) => (isFolded(crumb) ? 'folded' : 'shown'));
  const anyIgnored = folded.some(({ standing }) => standing === 'ignored');
  return (
    <Pane title="Crumbs" note={crumbs.length > 0 && plural(crumbs.length, 'host')} resetOn={row.id}>
      {!crumbs.length && (
        <p className="muted small padded">{row.queued ? 'None so far.' : 'No other host was seen.'}</p>
      )}
      {shown.length > 0 && <CrumbList host={host} crumbs={shown} />}
      {folded.length > 0 && (
        <details className="fold crumb-fold">
          <summary>{plural(folded.length, `${anyIgnored ? 'ignored, ' : ''}social or utility host`)}</summary>
          <CrumbList host={host} crumbs={folded} />
        </details>
      )}
    </Pane>
  );
}
