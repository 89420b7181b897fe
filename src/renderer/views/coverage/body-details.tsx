import { ArrowRight, Copy, CornerDownRight, Database, Files, History, StickyNote } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CoverageRow, lapseOf } from '../../../shared/model/coverage.ts';
import { describeLapseOf, titleOfBody } from '../../../shared/wording/coverage.ts';
import { listFirst } from '../../../shared/wording/format.ts';
import { api } from '../../api.ts';
import { buttonFor, type Command, useCommands } from '../../app/commands.ts';
import { show } from '../../app/navigation.ts';
import { investigateCrumb, showSeed } from '../../parts/seeds.ts';
import { done } from '../../parts/undo.tsx';
import { editNote, FieldFacts, Note } from '../../parts/written.tsx';
import { attempt, Button, Callout, SiteText, toast, Url } from '../../ui/index.ts';
import { Holdings } from './holdings.tsx';
import { MARKS } from './statuses.ts';

const MEETINGS_NAMED = 4;

async function copy(text: string): Promise<void> {
  await api.desktop.copy(text);
  toast('Copied.');
}

function NextStep({
  row: { status, cause, next = '', ask, crumb },
  children,
}: {
  row: CoverageRow;
  children: ReactNode;
}) {
  if (!cause) return null;
  return (
    <Callout {...MARKS[status]}>
      <strong>
        <SiteText>{cause}</SiteText>
      </strong>
      {crumb ? (
        <>
          <div className="row">
            <Url url={crumb.url} />
          </div>
          {children}
        </>
      ) : (
        <SiteText>{ask ?? next}</SiteText>
      )}
      {ask && (
        <div>
          <Button small icon={Copy} onClick={() => void attempt(() => copy(ask))}>
            Copy
          </Button>
        </div>
      )}
    </Callout>
  );
}

function Lapse({ row }: { row: CoverageRow }) {
  const lapse = lapseOf(row);
  if (!lapse) return null;
  const { overdue = [] } = row;
  const meetings = [...Map.groupBy(overdue, ({ body }) => body)].flatMap(([body, ofBody]) =>
    ofBody.map(({ date }, index) => (body && !index ? `${body} on ${date}` : date)),
  );
  return (
    <Callout {...MARKS[lapse]}>
      <strong>{describeLapseOf(row)}</strong>
      <SiteText>
        {lapse === 'quiet'
          ? 'That is longer than its habit. It may publish elsewhere now, or have stopped.'
          : `It usually posts its minutes, and has none for ${listFirst(meetings, MEETINGS_NAMED)}.`}
      </SiteText>
    </Callout>
  );
}

const crumbCommands = ({ id, crumb, seedId, seedIds }: CoverageRow): Command[] => [
  {
    id: 'follow-crumb',
    title: 'Follow the crumb',
    icon: CornerDownRight,
    keys: 'c',
    enabled: !!crumb,
    run: () => crumb && investigateCrumb({ ...crumb, parentId: seedId ?? seedIds[0] }),
  },
  {
    id: 'dismiss-crumb',
    title: 'Dismiss',
    enabled: !!crumb,
    run: () => crumb && api.coverage.dismissCrumb({ id, url: crumb.url }).then(done),
  },
];

const Buttons = ({ commands }: { commands: Command[] }) => (
  <div className="row wrap">
    {commands.map((command) => command.enabled && <Button key={command.id} small {...buttonFor(command)} />)}
  </div>
);

function commandsOn(row: CoverageRow): Command[] {
  const { seedId = row.seedIds[0], source = row.sources[0] } = row;
  return [
    {
      id: 'show-records',
      title: 'Show its records',
      icon: Files,
      keys: 'r',
      enabled: !!(row.records || row.otherFiles),
      run: () => show('records', row.sources.join(' ')),
    },
    {
      id: 'show-source',
      title: 'Show in Sources',
      icon: Database,
      keys: 's',
      enabled: !!source,
      run: () => show('sources', source),
    },
    {
      id: 'show-host',
      title: 'Show in Triage',
      icon: ArrowRight,
      keys: 'o',
      enabled: !!seedId,
      run: () => seedId && showSeed(seedId),
    },
    {
      id: 'note',
      title: 'Note…',
      icon: StickyNote,
      keys: 't',
      enabled: true,
      run: () => editNote(row.id, titleOfBody(row)),
    },
  ];
}

export function BodyDetails({ row }: { row: CoverageRow }) {
  const { sources, formerSources, sites } = row;
  const commands = commandsOn(row);
  const onCrumb = crumbCommands(row);
  useCommands('Coverage', [...onCrumb, ...commands]);
  return (
    <section className="details stack padded coverage-details" aria-label="Chosen body">
      <div>
        <h2>
          <SiteText className="break">{titleOfBody(row)}</SiteText>
        </h2>
        <SiteText className="muted small">{`Row ${row.row} of ${row.list}`}</SiteText>
        {sites.map((site) => (
          <div key={site} className="row">
            <Url url={site} />
          </div>
        ))}
      </div>
      <NextStep row={row}>
        <Buttons commands={onCrumb} />
      </NextStep>
      <Lapse row={row} />
      {formerSources && (
        <Callout icon={History}>
          Its former site is still read, by {formerSources.join(' and ')}. Remove that in Sources if it is of no more
          use.
        </Callout>
      )}
      <Note note={row.note} />
      <Holdings row={row} />
      <Buttons commands={commands} />
      <dl className="facts">
        {sources.length > 1 && (
          <>
            <dt>Sources</dt>
            <dd className="row wrap">
              {sources.map((id) => (
                <Button key={id} small variant="quiet" onClick={() => show('sources', id)}>
                  <span className="clip">{id}</span>
                </Button>
              ))}
            </dd>
          </>
        )}
        <FieldFacts fields={row.fields} />
      </dl>
    </section>
  );
}
