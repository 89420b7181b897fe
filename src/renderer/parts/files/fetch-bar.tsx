import { CircleCheck, CirclePause, Pause, Play, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { type FetchProgress, type FetchSummary, isShortfall } from '../../../shared/model/kept-files.ts';
import { formatNumber } from '../../../shared/wording/format.ts';
import { describeFetch, describeFetchProgress, groupSkipped } from '../../../shared/wording/kept-files.ts';
import { api } from '../../api.ts';
import { attempt, Button, Callout, Dialog, IconButton, SiteText, Spinner, Url } from '../../ui/index.ts';
import { type FetchRequest, startFetch, useFetching } from './fetching.ts';
import './files.css';

const SKIPPED_SHOWN = 200;

function Progress({ progress, pause }: { progress?: FetchProgress; pause: () => void }) {
  const counted = progress?.total ? progress : undefined;
  return (
    <>
      <Spinner />
      <span className="figure">{progress ? describeFetchProgress(progress) : 'Starting…'}</span>
      <progress className="grow" aria-label="Files fetched" value={counted?.done} max={counted?.total} />
      <Button icon={Pause} onClick={pause}>
        Pause
      </Button>
    </>
  );
}

function Details({ summary: { skipped, warnings }, onClose }: { summary: FetchSummary; onClose: () => void }) {
  return (
    <Dialog title="Files that were not kept, or look wrong" size="wide" onClose={onClose}>
      <div className="stack">
        {warnings.map(({ message }) => (
          <Callout key={message} tone="warn" icon={TriangleAlert}>
            <SiteText>{message}</SiteText>
          </Callout>
        ))}
        {groupSkipped(skipped).map(({ label, files }) => (
          <div key={label} className="stack tight">
            <h3>
              {label} <span className="muted">{formatNumber(files.length)}</span>
            </h3>
            <ul className="skipped-files">
              {files.slice(0, SKIPPED_SHOWN).map(({ url, message }) => (
                <li key={url}>
                  <Url url={url} />
                  <SiteText className="muted clip">{message}</SiteText>
                </li>
              ))}
            </ul>
            {files.length > SKIPPED_SHOWN && (
              <p className="muted">and {formatNumber(files.length - SKIPPED_SHOWN)} more</p>
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function Ended({ request, summary }: { request: FetchRequest; summary: FetchSummary }) {
  const [open, setOpen] = useState(false);
  const { skipped, warnings, paused, added, amended, held } = summary;
  const fallsShort = skipped.some(isShortfall);
  const mark = fallsShort || warnings.length ? <TriangleAlert data-tone="warn" /> : <CircleCheck data-tone="good" />;
  return (
    <>
      {paused ? <CirclePause data-tone="accent" /> : mark}
      <span className="grow" role="status">
        {paused && 'Paused. '}
        {describeFetch(summary)}
        {warnings.length > 0 && ' Many addresses gave the same file.'}
      </span>
      {skipped.length + warnings.length > 0 && <Button onClick={() => setOpen(true)}>Details</Button>}
      {added + amended + held > 0 && (
        <Button onClick={() => void attempt(() => api.desktop.openKept({ folder: request.folder }))}>
          Show folder
        </Button>
      )}
      {(paused || fallsShort) && (
        <Button icon={Play} onClick={() => void startFetch(request)}>
          {paused ? 'Resume' : 'Try again'}
        </Button>
      )}
      <IconButton icon={X} label="Put the summary away" onClick={() => useFetching.setState({ ended: undefined })} />
      {open && <Details summary={summary} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Where Keep files stands: under way, paused or ended. */
export function FetchBar() {
  const { running, ended } = useFetching();
  if (!running && !ended) return null;
  return (
    <section className="fetch-bar row" aria-label="Keep files">
      {running ? <Progress {...running} /> : ended && <Ended {...ended} />}
    </section>
  );
}
