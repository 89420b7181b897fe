import { formatBytes } from '../../../shared/wording/format.ts';
import { api, useLatest } from '../../api.ts';
import { attempt, Badge, Button, formatMoment, Section, SiteText } from '../../ui/index.ts';
import { useFetching } from './fetching.ts';
import './files.css';

/** The copies of a record's file that were kept, newest first. They open whether or not the site still has it. */
export function KeptVersions({ id }: { id: number }) {
  const isFetching = useFetching(({ running }) => !!running);
  const { data: versions, stale } = useLatest(() => api.kept.versions(id), [id, isFetching]);
  if (stale || !versions?.length) return null;
  return (
    <Section title={versions.length > 1 ? 'Kept versions' : 'Kept file'}>
      <ul className="stack tight" aria-label="Kept versions">
        {versions.map(({ folder, path, size, sha256, fetchedAt, missing }) => (
          <li key={`${folder}/${path}`} className="row">
            <div className="kept-version grow" title={`${folder}/${path}\nSHA-256 ${sha256}`}>
              <span>
                {formatMoment(fetchedAt)} <span className="muted">· {formatBytes(size)}</span>
              </span>
              <SiteText className="muted small break">{path.slice(path.lastIndexOf('/') + 1)}</SiteText>
            </div>
            {missing ? (
              <Badge tone="warn">Not in its folder</Badge>
            ) : (
              <Button small onClick={() => void attempt(() => api.desktop.openKept({ folder, path }))}>
                Open
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
