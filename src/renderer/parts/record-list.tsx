import { Globe } from 'lucide-react';
import type { RecordRow } from '../../shared/model/changes.ts';
import { formatBytes, inert } from '../../shared/wording/format.ts';
import { describeWas, OFFSITE_MEANING } from '../../shared/wording/records.ts';
import { Badge, SiteText, Url, VirtualList } from '../ui/index.ts';
import './records.css';

const joined = (facts: (string | false | undefined)[]): string => facts.filter(Boolean).join(' · ');

const takesTwoLines = ({ title, body, kind, was }: RecordRow): boolean => !!(title ?? body ?? kind ?? was);

function Record({ row, origin }: { row: RecordRow; origin?: string }) {
  const { url, title, date, period, modified, size, body, kind, foundOn, offsite } = row;
  const address = (
    <span className="record-address">
      {offsite && (
        <span title={OFFSITE_MEANING}>
          <Badge tone="violet" icon={Globe}>
            offsite
          </Badge>
        </span>
      )}
      <Url url={url} within={origin} />
    </span>
  );
  const origins = joined([modified && `Modified ${modified}`, foundOn && `Found on ${foundOn}`]);
  const was = describeWas(row);
  return (
    <div className="record">
      {title ? <SiteText className="clip">{title}</SiteText> : address}
      <span className="muted figure" title={inert(origins)}>
        {inert(joined([size !== undefined && formatBytes(size), date ?? period]))}
      </span>
      {takesTwoLines(row) && (
        <span className="record-more muted">
          {title && address}
          {was && <SiteText className="clip record-was">{was}</SiteText>}
          <SiteText className="clip record-filing">{joined([kind, body])}</SiteText>
        </span>
      )}
    </div>
  );
}

interface RecordListProps {
  label: string;
  rows: RecordRow[];
  /** Left out of the addresses that start with it. */
  origin?: string;
  onEnd?: () => void;
}

/** The records of a probe or a run, each with what its site showed of it. */
export function RecordList({ label, rows, origin, onEnd }: RecordListProps) {
  const rowHeight = rows.some(takesTwoLines) ? 44 : 24;
  return (
    <VirtualList key={rowHeight} label={label} items={rows} rowHeight={rowHeight} onEnd={onEnd}>
      {(row) => <Record row={row} origin={origin} />}
    </VirtualList>
  );
}
