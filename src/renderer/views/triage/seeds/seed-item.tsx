import { Check, CirclePause, Clock, CornerDownRight, Database, TriangleAlert, X } from 'lucide-react';
import { memo } from 'react';
import { nameIn } from '../../../../shared/model/fields.ts';
import { CRAWL } from '../../../../shared/model/places.ts';
import type { SeedRow } from '../../../../shared/model/triage.ts';
import { formatCount, formatNumber, plural } from '../../../../shared/wording/format.ts';
import { HostName } from '../../../parts/host-name.tsx';
import { OUTCOMES } from '../../../parts/outcomes.ts';
import { Badge, SiteText, Spinner } from '../../../ui/index.ts';
import { useTriage } from '../state.ts';
import { caveatOn } from './caveats.ts';

export const STANDINGS = {
  accepted: { title: 'Accepted', icon: Check, tone: 'good' },
  rejected: { title: 'Rejected', icon: X, tone: 'plain' },
  promoted: { title: 'Source', icon: Database, tone: 'accent' },
} as const;

/** A row's state as an icon. Its words always stand beside it. */
export function StateIcon({ row }: { row: SeedRow }) {
  const running = useTriage((state) => state.running.some(({ id }) => id === row.id));
  if (row.queued) return running ? <Spinner /> : <Clock data-tone="plain" />;
  if (!row.outcome) return <CirclePause data-tone="plain" />;
  const { icon: Icon, tone } = (row.outcome === 'recognised' && caveatOn(row)) || OUTCOMES[row.outcome];
  return <Icon data-tone={tone} />;
}

function summaryOf(row: SeedRow): string {
  if (row.queued) return 'Waiting';
  if (!row.outcome) return 'Stopped';
  if (row.outcome !== 'recognised') return OUTCOMES[row.outcome].title;
  // Most hosts are crawled, so that name would fill the list and say nothing.
  const files = (row.count ?? 0) + row.offsite;
  if (row.strategy === CRAWL && files) return `${formatCount(files, row)} ${files === 1 ? 'file' : 'files'}`;
  if (row.offsite && !row.count) return `${row.strategy} · ${formatCount(row.offsite, row)} offsite`;
  // Beside a caveat there is no room for "none seen", and no need.
  const saysCount = row.count !== null && !(row.caveat && !row.count);
  return [row.strategy, saysCount && formatCount(row.count ?? 0, row)].filter(Boolean).join(' · ');
}

/** Where room is short the strategy's name gives way, and never the count. */
export function ResultSummary({ row, soFar }: { row: SeedRow; soFar?: string }) {
  const [name, count] = (soFar ?? summaryOf(row)).split(/(?= · )/);
  return (
    <span className="result-summary">
      <span className="clip">{name}</span>
      {count}
    </span>
  );
}

export const SeedItem = memo(function SeedItem({ row }: { row: SeedRow }) {
  const soFar = useTriage(({ running }) => {
    const look = row.queued ? running.find(({ id }) => id === row.id) : undefined;
    return look && (look.strategy ? `${look.strategy} · ${formatNumber(look.count ?? 0)} so far` : 'Investigating');
  });
  // A crumb keeps its host, which is what tells it from the body's own row.
  const name = row.parentId === null && nameIn(row.fields ?? {});
  const caveat = caveatOn(row);
  const standing = row.standing === 'undecided' ? undefined : STANDINGS[row.standing];
  return (
    <div className="seed" data-standing={row.standing}>
      <StateIcon row={row} />
      <div className="row seed-name">
        {row.parentId !== null && <CornerDownRight role="img" aria-label="From a crumb" data-tone="plain" />}
        {name ? <SiteText className="clip">{name}</SiteText> : <HostName address={row.address} />}
      </div>
      <div className="row seed-summary muted small">
        <ResultSummary row={row} soFar={soFar} />
        {caveat && <Badge tone={caveat.tone}>{caveat.title}</Badge>}
        {!row.queued && !caveat && row.warnings > 0 && (
          <TriangleAlert role="img" aria-label={plural(row.warnings, 'warning')} data-tone="warn" />
        )}
        <span className="grow" />
        {standing && (
          <Badge tone={standing.tone} icon={standing.icon}>
            {row.standing === 'promoted' && row.openPlaces.length ? 'In part' : standing.title}
          </Badge>
        )}
      </div>
    </div>
  );
});
