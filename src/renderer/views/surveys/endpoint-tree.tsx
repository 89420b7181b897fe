import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, useMemo } from 'react';
import type { Endpoint, Survey } from '../../../shared/model/survey.ts';
import { formatNumber } from '../../../shared/wording/format.ts';
import { pathOn } from '../../../shared/wording/survey.ts';
import { Badge, SiteText, useKept, VirtualList } from '../../ui/index.ts';
import { Comparison, Inspector } from './inspector.tsx';
import { rowsOf, type TreeRow, treeOf } from './tree.ts';

/** With more endpoints than this, folders start closed. */
const ALL_OPEN = 150;
const INDENT = 16;
const NONE_OPENED = new Map<string, boolean>();

function Cells({ row, survey, toggle }: { row: TreeRow; survey: Survey; toggle: () => void }) {
  const { name, depth, open, children, size, endpoint } = row;
  const Chevron = open ? ChevronDown : ChevronRight;
  const target = endpoint?.redirectsTo && `→ ${pathOn(survey, endpoint.redirectsTo)}`;
  return (
    <>
      <span className="survey-twisty" style={{ marginLeft: depth * INDENT }} onClick={toggle}>
        {children.size > 0 && (
          <Chevron role="img" aria-hidden={false} aria-label={open ? 'open' : 'closed'} data-tone="plain" />
        )}
      </span>
      <SiteText className="mono clip survey-path">{name}</SiteText>
      {endpoint?.via === 'directory' && <Badge tone="accent">discovered</Badge>}
      <SiteText className="muted small clip grow">{target ?? endpoint?.title ?? ''}</SiteText>
      {children.size > 0 && <span className="muted small figure">{formatNumber(size)} found</span>}
      <span className="muted small figure survey-status">{endpoint && (endpoint.status ?? 'not fetched')}</span>
    </>
  );
}

export function EndpointTree({
  survey,
  endpoints,
  rowHeight,
}: {
  survey: Survey;
  endpoints: Endpoint[];
  rowHeight: number;
}) {
  const [opened, setOpened] = useKept(`surveys.${survey.startedAt}.opened`, NONE_OPENED);
  const [chosenPath, setChosenPath] = useKept(`surveys.${survey.startedAt}.endpoint`, '');
  const tree = useMemo(() => treeOf(endpoints), [endpoints]);
  const rows = useMemo(
    () => rowsOf(tree, ({ path }, depth) => opened.get(path) ?? (!depth || tree.size <= ALL_OPEN)),
    [tree, opened],
  );
  const index = rows.findIndex(({ path }) => path === chosenPath);
  const chosen = rows[index];
  const setOpen = ({ path }: TreeRow, open: boolean): void => setOpened(new Map(opened).set(path, open));

  const fold = ({ key }: KeyboardEvent): void => {
    if (!chosen || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return;
    if (key === 'ArrowRight' || (chosen.open && chosen.children.size)) setOpen(chosen, key === 'ArrowRight');
    else setChosenPath(rows.findLast(({ depth }, at) => at < index && depth < chosen.depth)?.path ?? chosenPath);
  };
  const endpoint = chosen?.endpoint;
  return (
    <>
      <div className="survey-tree" onKeyDown={fold}>
        <VirtualList
          label="Endpoints"
          items={rows}
          rowHeight={rowHeight}
          selected={index}
          onSelect={({ path }) => setChosenPath(path)}
        >
          {(row) => <Cells row={row} survey={survey} toggle={() => setOpen(row, !row.open)} />}
        </VirtualList>
      </div>
      {endpoint && (
        <Inspector survey={survey} url={endpoint.url}>
          {endpoint.observation && <Comparison survey={survey} observation={endpoint.observation} />}
          {endpoint.from && (
            <SiteText className="muted small clip">{`First reached from ${pathOn(survey, endpoint.from)}`}</SiteText>
          )}
        </Inspector>
      )}
    </>
  );
}
