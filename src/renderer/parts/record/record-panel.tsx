import { Copy, Eye, EyeOff, Globe, ExternalLink as OpenIcon, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { CORRECTED_FIELDS, type CorrectedField } from '../../../shared/model/corrections.ts';
import type { Explanation, FoundRecord } from '../../../shared/model/record-query.ts';
import { describeTarget, explainField } from '../../../shared/wording/corrections.ts';
import { formatBytes, formatDay } from '../../../shared/wording/format.ts';
import { describeEvents, sourceNameOf, titleOf } from '../../../shared/wording/found.ts';
import { api, useLatest } from '../../api.ts';
import { buttonFor, useCommands } from '../../app/commands.ts';
import { inOrder } from '../../app/in-order.ts';
import { show } from '../../app/navigation.ts';
import { Badge, Button, Callout, IconButton, Section, SiteText, toast, Url } from '../../ui/index.ts';
import { KeptVersions } from '../files/kept-versions.tsx';
import { done } from '../undo.tsx';
import { startCorrecting } from './correct-dialog.tsx';
import { MeetingFiles } from './meeting-files.tsx';

const FIELD_TITLES = { date: 'Date', body: 'Body', kind: 'Kind' };

function ExplainedField({ explanation, field }: { explanation: Explanation; field: CorrectedField }) {
  const { value, corrected, grounds } = explainField(explanation, field);
  return (
    <>
      <dt>{FIELD_TITLES[field]}</dt>
      <dd className="stack tight">
        <span className="row">
          <SiteText className={value ? 'record-value' : 'muted'}>{value ?? 'None'}</SiteText>
          {corrected && <Badge tone="accent">corrected</Badge>}
        </span>
        {grounds.map(({ says, quote }, at) => (
          <span key={at} className="muted small">
            <SiteText>{says}</SiteText> {quote && <SiteText className="record-quote">{quote}</SiteText>}
          </span>
        ))}
      </dd>
    </>
  );
}

function Provenance({ explanation }: { explanation: Explanation }) {
  const { record, pages } = explanation;
  const events = describeEvents(explanation);
  const { url, source, firstSeen, modified, size } = record;
  const facts = {
    'First seen': formatDay(firstSeen),
    Modified: modified,
    Size: size !== undefined && formatBytes(size),
  };
  return (
    <dl className="facts small">
      <dt>Source</dt>
      <dd>
        <button type="button" className="link" onClick={() => show('sources', source)}>
          {source}
        </button>
      </dd>
      {pages.length > 0 && <dt>Listed on</dt>}
      {pages.map((page) => (
        <dd key={page}>
          <Url url={page} within={URL.parse(url)?.origin} />
        </dd>
      ))}
      {Object.entries(facts).map(
        ([name, value]) => value && [<dt key={name}>{name}</dt>, <dd key={`${name} value`}>{value}</dd>],
      )}
      {events.length > 0 && <dt>Since then</dt>}
      {events.map(([day, words], at) => (
        <dd key={at}>
          <span className="figure">{day}</span> <SiteText className="muted">{words}</SiteText>
        </dd>
      ))}
    </dl>
  );
}

function useRecordCommands(record: FoundRecord) {
  const { url, source, excluded } = record;
  const correction = { of: 'file', match: url, excluded: !excluded } as const;
  const commands = {
    open: { id: 'open-record', title: 'Open', icon: OpenIcon, keys: 'o', run: () => api.desktop.openLink(url) },
    correct: { id: 'correct-record', title: 'Correct…', icon: Pencil, keys: 'c', run: () => startCorrecting(record) },
    exclude: {
      id: 'exclude-record',
      title: excluded ? 'Include this file again' : 'Exclude this file',
      icon: excluded ? Eye : EyeOff,
      keys: 'x',
      run: () => inOrder(async () => done(await api.search.correct({ source, correction }))),
    },
    copy: {
      id: 'copy-record',
      title: 'Copy its address',
      icon: Copy,
      keys: 'a',
      run: () => api.desktop.copy(url).then(() => toast('Copied.')),
    },
  };
  useCommands('Records', Object.values(commands));
  return commands;
}

interface RecordPanelProps {
  record: FoundRecord;
  revision: number;
  /** Shown above it. */
  children?: ReactNode;
}

export function RecordPanel({ record, revision, children }: RecordPanelProps) {
  const { id, url, removedAt, offsite } = record;
  const { data: explanation } = useLatest(() => api.search.explain(id), [id, revision]);
  const commands = useRecordCommands(record);
  const { meeting, decidedBy } = explanation ?? {};
  return (
    <section className="details records-panel" aria-label="Record" tabIndex={0}>
      {children}
      <div className="stack padded">
        <div className="stack tight">
          <SiteText className="muted small clip">{sourceNameOf(record)}</SiteText>
          <h2>
            <SiteText className="break">{titleOf(record)}</SiteText>
          </h2>
          <div className="row muted">
            {offsite && (
              <Badge tone="violet" icon={Globe}>
                offsite
              </Badge>
            )}
            <Url url={url} within={offsite ? undefined : URL.parse(url)?.origin} />
          </div>
        </div>
        <div className="row wrap">
          <Button small {...buttonFor(commands.open)} />
          <Button small {...buttonFor(commands.correct)} />
          <span className="grow" />
          <IconButton small {...buttonFor(commands.copy)} />
          <IconButton small {...buttonFor(commands.exclude)} />
        </div>
        {removedAt && (
          <Callout tone="bad">The run of {formatDay(removedAt)} found that the site no longer lists it.</Callout>
        )}
        {record.excluded && decidedBy?.excluded && (
          <Callout icon={EyeOff}>
            <SiteText>{`You excluded ${describeTarget(decidedBy.excluded)}`}</SiteText>
          </Callout>
        )}
      </div>
      <KeptVersions id={id} />
      {explanation && (
        <>
          <Section title="How it was read">
            <dl className="facts record-fields">
              {CORRECTED_FIELDS.map((field) => (
                <ExplainedField key={field} explanation={explanation} field={field} />
              ))}
            </dl>
          </Section>
          {meeting && (
            <Section title="Its meeting" note={meeting.status}>
              <MeetingFiles meeting={meeting} current={explanation.record.id} />
            </Section>
          )}
          <Section title="Where it was found">
            <Provenance explanation={explanation} />
          </Section>
        </>
      )}
    </section>
  );
}
