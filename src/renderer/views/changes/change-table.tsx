import type { ShownChange } from '../../../shared/contract/changes.ts';
import type { ChangeRow } from '../../../shared/model/changes.ts';
import { explainChange, headlineOf } from '../../../shared/wording/changes.ts';
import { hostNameOf } from '../../../shared/wording/format.ts';
import { sourceNameOf } from '../../../shared/wording/found.ts';
import { useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { SiteText, useSelection, VirtualList } from '../../ui/index.ts';
import { ChangeBadge, ChangePanel } from './change-panel.tsx';

const HEADINGS = ['Source', 'Change', 'Date', 'Record'];
const ROW_HEIGHT = 42;

/** A record that came and went is two rows. */
const keyOf = ({ id, change }: ChangeRow): string => `${change} ${id}`;

function Cells({ row, above }: { row: ChangeRow; above?: ChangeRow }) {
  const { url, date, period, kind, body, offsite, change, source } = row;
  const isFirst = above?.source !== source;
  const filing = [body, kind, offsite && hostNameOf(url)].filter(Boolean).join(' · ');
  const note = explainChange(row);
  return (
    <div className="table-cells" data-first={isFirst}>
      <SiteText className={isFirst ? 'clip change-source' : 'clip muted'}>{sourceNameOf(row)}</SiteText>
      <span className="row">
        <ChangeBadge row={row} />
      </span>
      <span className="figure muted">{date ?? period ?? '–'}</span>
      <span className="change-record">
        <SiteText className={change === 'removed' ? 'clip muted' : 'clip'}>{headlineOf(row)}</SiteText>
        <span className="row muted">
          {filing && <SiteText className="clip change-filing">{filing}</SiteText>}
          {note && <SiteText className={change === 'changed' ? 'clip change-was' : 'clip'}>{note}</SiteText>}
        </span>
      </span>
    </div>
  );
}

interface ChangeTableProps {
  rows: ShownChange[];
  revision: number;
  onEnd: () => void;
  /** Given while the rows are unread ones. */
  onRead?: (row: ChangeRow) => unknown;
}

export function ChangeTable({ rows, revision, onEnd, onRead }: ChangeTableProps) {
  const { current, index, select, step } = useSelection('changes.selected', rows, keyOf);
  useCommands('Changes', stepCommands('change', step));
  return (
    <div className="list-and-details records-table" data-rows="change">
      <div className="master">
        <div className="table-cells table-headings label" aria-hidden>
          {HEADINGS.map((heading) => (
            <span key={heading}>{heading}</span>
          ))}
        </div>
        <VirtualList
          label="Changes"
          items={rows}
          rowHeight={ROW_HEIGHT}
          selected={index}
          onSelect={select}
          onEnd={onEnd}
        >
          {(row, at) => <Cells row={row} above={rows[at - 1]} />}
        </VirtualList>
      </div>
      {current && <ChangePanel row={current} revision={revision} onRead={onRead} />}
    </div>
  );
}
