import { Info, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { ChangesOverview, Trouble } from '../../../shared/model/changes.ts';
import { describeCaveat, describeTrouble } from '../../../shared/wording/changes.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { show } from '../../app/navigation.ts';
import { Badge, Button, Dialog, SiteText, useKept } from '../../ui/index.ts';

/** More would push the week's records off the first screen. */
const TROUBLES_SHOWN = 3;

/** The Sources whose news may be missing. They stay until a run goes well, whatever is marked as read. */
export function Troubles({ troubles }: { troubles: Trouble[] }) {
  const [showsAll, setShowsAll] = useKept('changes.troubles', false);
  if (!troubles.length) return null;
  return (
    <section className="troubles" aria-label="Sources whose news may be missing">
      <ul>
        {(showsAll ? troubles : troubles.slice(0, TROUBLES_SHOWN)).map((trouble) => (
          <li key={trouble.source}>
            <button type="button" className="link clip" onClick={() => show('sources', trouble.source)}>
              <SiteText>{sourceNameOf(trouble)}</SiteText>
            </button>
            <Badge tone={trouble.state === 'failing' ? 'bad' : 'warn'} icon={TriangleAlert}>
              {describeTrouble(trouble)}
            </Badge>
            <SiteText className="clip muted">{trouble.reason}</SiteText>
          </li>
        ))}
      </ul>
      {troubles.length > TROUBLES_SHOWN && (
        <Button small aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${formatNumber(troubles.length)}`}
        </Button>
      )}
    </section>
  );
}

/** What else the list may lack. */
export function Caveats({ caveats }: Pick<ChangesOverview, 'caveats'>) {
  const [open, setOpen] = useState(false);
  const sources = new Set(caveats.flatMap((caveat) => caveat.sources)).size;
  if (!sources) return null;
  const title = `Notes on ${plural(sources, 'Source')}`;
  return (
    <span className="change-caveats">
      <Button variant="quiet" icon={Info} label={title} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          {caveats.map((caveat) => (
            <p key={caveat.message} className="break">
              {describeCaveat(caveat, caveat.sources.length)}
            </p>
          ))}
        </Dialog>
      )}
    </span>
  );
}
