import { SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import type { Parameter, Survey } from '../../../shared/model/survey.ts';
import { formatNumber, plural } from '../../../shared/wording/format.ts';
import { describeCandidates, describeEndpoints, describeSkip, pathOn } from '../../../shared/wording/survey.ts';
import { useCommands } from '../../app/commands.ts';
import { useStandings } from '../../parts/standing.tsx';
import {
  Badge,
  EmptyState,
  SearchField,
  Segmented,
  SiteText,
  useKept,
  useSelection,
  VirtualList,
} from '../../ui/index.ts';
import { EndpointTree } from './endpoint-tree.tsx';
import { Comparison, Inspector } from './inspector.tsx';
import { Investigate } from './leads.tsx';

const ROW = 28;
const TITLES = {
  endpoints: 'Endpoints',
  directories: 'Directories',
  parameters: 'Parameters',
  forms: 'Forms',
  skipped: 'Skipped',
  crumbs: 'Crumbs',
};
type Kind = keyof typeof TITLES;

interface ListProps<Item> {
  survey: Survey;
  label: string;
  items: Item[];
  /** Stays the same while the list grows around the item. */
  keyOf: (item: Item) => string;
  row: (item: Item) => ReactNode;
  inspect: (item: Item) => ReactNode;
}

/** A list, with its chosen entry below it. */
function Inspected<Item>({ survey, label, items, keyOf, row, inspect }: ListProps<Item>) {
  const { current, index, select } = useSelection(`surveys.${survey.startedAt}.${label}`, items, keyOf);
  return (
    <>
      <VirtualList label={label} items={items} rowHeight={ROW} selected={index} onSelect={select}>
        {row}
      </VirtualList>
      {current && inspect(current)}
    </>
  );
}

/** The page with the parameter as it was tried. A random value is left empty. */
const addressWith = ({ url, observation }: Parameter): string =>
  observation.legs.find(({ role }) => role === 'candidate')?.url.replace('{random}', '') ?? url;

function listsOf(survey: Survey, filter: string) {
  const wanted = filter.trim().toLowerCase();
  const matching = <Item,>(items: Item[], words: (item: Item) => unknown[]): Item[] =>
    wanted ? items.filter((item) => words(item).join(' ').toLowerCase().includes(wanted)) : items;
  const path = (url: string): string => pathOn(survey, url);
  const endpoints = matching(survey.endpoints, ({ url, title }) => [path(url), title]);
  return {
    endpoints,
    directories: endpoints.filter(({ observation }) => observation),
    parameters: matching(survey.parameters, ({ url, name }) => [path(url), name]),
    forms: matching(survey.forms, ({ action, method, controls }) => [path(action), method, ...controls]),
    skipped: matching(survey.skipped, ({ url, reason, detail }) => [path(url), describeSkip(reason, survey), detail]),
    crumbs: matching(survey.crumbs, ({ url, hint }) => [url, hint]),
  };
}

function List({ kind, lists, survey }: { kind: Kind; lists: ReturnType<typeof listsOf>; survey: Survey }) {
  const path = (url: string) => <SiteText className="mono clip survey-path">{pathOn(survey, url)}</SiteText>;
  const note = (text: string) => <SiteText className="muted small clip grow">{text}</SiteText>;
  const label = TITLES[kind];
  switch (kind) {
    case 'endpoints':
      return <EndpointTree survey={survey} endpoints={lists.endpoints} rowHeight={ROW} />;
    case 'directories':
    case 'parameters':
      return (
        <Inspected<(typeof lists)['directories' | 'parameters'][number]>
          key={kind}
          survey={survey}
          label={label}
          items={lists[kind]}
          keyOf={(item) => `${item.url} ${'name' in item && item.name}`}
          row={(item) => (
            <>
              {'name' in item && <Badge tone="accent">{item.name}</Badge>}
              {path(item.url)}
              {note(item.observation?.difference ?? '')}
            </>
          )}
          inspect={(item) => (
            <Inspector survey={survey} url={'name' in item ? addressWith(item) : item.url}>
              {item.observation && <Comparison survey={survey} observation={item.observation} />}
            </Inspector>
          )}
        />
      );
    case 'forms':
      return (
        <Inspected
          key={kind}
          survey={survey}
          label={label}
          items={lists.forms}
          keyOf={({ action, method, controls }) => `${action} ${method} ${controls.join()}`}
          row={({ action, method, controls }) => (
            <>
              <span className="mono muted survey-method">{method}</span>
              {path(action)}
              {note(controls.join(', '))}
            </>
          )}
          inspect={({ page, pages, controls }) => (
            <Inspector survey={survey} url={page} lead={pages > 1 ? `On ${plural(pages, 'page')}, first on` : 'On'}>
              <SiteText className="mono break">{controls.join(', ') || 'It has no named control.'}</SiteText>
            </Inspector>
          )}
        />
      );
    case 'skipped':
      return (
        <VirtualList key={kind} label={label} items={lists.skipped} rowHeight={ROW}>
          {({ url, reason, detail }) => (
            <>
              {path(url)}
              {note([describeSkip(reason, survey), detail].filter(Boolean).join(': '))}
            </>
          )}
        </VirtualList>
      );
    case 'crumbs':
      return (
        <VirtualList key={kind} label={label} items={lists.crumbs} rowHeight={ROW + 4}>
          {({ host, url, links, hint }) => (
            <>
              {path(hint ? url : host)}
              {note([plural(links, 'link'), hint && `looks like ${hint}`].filter(Boolean).join(', '))}
              <Investigate survey={survey} url={url} />
            </>
          )}
        </VirtualList>
      );
  }
}

function captionOf(survey: Survey, kind: Kind): string {
  if (kind === 'directories' || kind === 'parameters') return describeCandidates(survey, kind);
  if (kind === 'endpoints' && !survey.endpoints.length) return 'No endpoint was seen.';
  if (kind === 'endpoints') return `Found ${describeEndpoints(survey.endpoints.length, survey)}.`;
  if (kind === 'forms') return 'Forms are recorded, and never sent.';
  return kind === 'crumbs'
    ? 'Other hosts are noted, and never requested. Those that you ignore are left out.'
    : 'What was not fetched, read or compared, and why.';
}

export function Findings({ survey }: { survey: Survey }) {
  const [kind, setKind] = useKept<Kind>(`surveys.${survey.startedAt}.kind`, 'endpoints');
  const [filter, setFilter] = useKept(`surveys.${survey.startedAt}.filter`, '');
  const search = useRef<HTMLInputElement>(null);
  const found = useMemo(() => listsOf(survey, filter), [survey, filter]);
  const standings = useStandings(survey.crumbs.map(({ host }) => host));
  const lists = { ...found, crumbs: found.crumbs.filter(({ host }) => standings.get(host)?.standing !== 'ignored') };
  useCommands('Surveys', [
    { id: 'filter-survey', title: 'Filter the findings', keys: '/', run: () => search.current?.focus() },
  ]);
  const options = (Object.keys(TITLES) as Kind[]).map((value) => {
    const asked = (value !== 'directories' && value !== 'parameters') || survey.coverage[value];
    const floor = survey.truncated && value !== 'skipped' ? '+' : '';
    return { value, title: asked ? `${TITLES[value]} ${formatNumber(lists[value].length)}${floor}` : TITLES[value] };
  });
  const caption = captionOf(survey, kind);
  return (
    <>
      <div className="row wrap survey-tools">
        <Segmented label="Findings" value={kind} options={options} onChange={setKind} />
        <SearchField ref={search} label="Filter" value={filter} onChange={setFilter} />
      </div>
      {lists[kind].length ? (
        <>
          <p className="muted small survey-caption">{caption}</p>
          <List kind={kind} lists={lists} survey={survey} />
        </>
      ) : (
        <EmptyState icon={SearchX} title={filter ? 'Nothing matches the filter' : 'Nothing to list'}>
          {caption}
        </EmptyState>
      )}
    </>
  );
}
