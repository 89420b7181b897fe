import { hasKind, type Meeting, PAPERS } from '../../../shared/model/meetings.ts';
import type { FoundRecord } from '../../../shared/model/record-query.ts';
import { titleOf } from '../../../shared/wording/found.ts';
import { Badge, ExternalLink, SiteText } from '../../ui/index.ts';

const FILES_SHOWN = 12;

/** A meeting's files, and which of its usual papers it lacks. */
export function MeetingFiles({ meeting, current }: { meeting: Meeting<FoundRecord>; current?: number }) {
  const { files } = meeting;
  const lacking = PAPERS.filter((kind) => kind !== 'packet' && !hasKind(meeting, kind));
  return (
    <dl className="facts small">
      {files.slice(0, FILES_SHOWN).map((file) => [
        <dt key={file.id}>{file.kind ?? 'file'}</dt>,
        <dd key={file.url} className="row">
          {file.id === current ? (
            'This record'
          ) : (
            <ExternalLink url={file.url} className="clip">
              <SiteText>{titleOf(file)}</SiteText>
            </ExternalLink>
          )}
          {file.removedAt && <Badge tone="bad">removed</Badge>}
        </dd>,
      ])}
      {files.length > FILES_SHOWN && <dd className="muted">and {files.length - FILES_SHOWN} more</dd>}
      {lacking.map((kind) => [
        <dt key={kind}>{kind}</dt>,
        <dd key={`no ${kind}`} className="muted">
          None seen
        </dd>,
      ])}
    </dl>
  );
}
