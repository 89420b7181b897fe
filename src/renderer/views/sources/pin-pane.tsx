import type { SourceDetail } from '../../../shared/contract/sources.ts';
import { recordsIn } from '../../../shared/model/recognitions.ts';
import { isDrift } from '../../../shared/model/warnings.ts';
import { describeMeasure } from '../../../shared/wording/runs.ts';
import { api } from '../../api.ts';
import { History } from '../../parts/history.tsx';
import { Quotes } from '../../parts/quotes.tsx';
import { done } from '../../parts/undo.tsx';
import { WarningList } from '../../parts/warning-list.tsx';
import { FieldFacts, Note } from '../../parts/written.tsx';
import { attempt, Choice, formatMoment, Pane, Section, SiteText, Url } from '../../ui/index.ts';

const DocumentsSwitch = ({ id, on }: { id: string; on: boolean }) => (
  <Choice
    label="List the documents on its pages"
    hint="The first such run reads every page. Later ones download only what has changed."
    checked={on}
    onChange={(documents) => void attempt(() => api.sources.setDocuments({ id, documents }).then(done))}
  />
);

export function PinPane({ source, look, fields, note }: SourceDetail) {
  const { strategy, strategyVersion, keyed, scope, measure, addressesAre, ledBy, warnings, evidence, decisions } =
    source;
  const { origin } = new URL(scope);
  const doubt = look?.outcome === 'unreachable' ? look.summary : look?.doubt;
  return (
    <Pane title="Pin" note={`${strategy} v${strategyVersion}`}>
      <div className="stack padded">
        <dl className="facts">
          <dt>Keyed on</dt>
          <dd>
            <SiteText>{`${keyed.name} (${keyed.kind})`}</SiteText>
          </dd>
          <dt>Covers</dt>
          <dd>
            <Url url={scope} within={scope === `${origin}/` ? undefined : origin} />
          </dd>
          {ledBy && (
            <>
              <dt>Linked from</dt>
              <dd>
                <Url url={ledBy} />
              </dd>
            </>
          )}
          <dt>Probe</dt>
          <dd>{measure ? describeMeasure(measure, addressesAre) : 'not probed'}</dd>
          {source.baseline && recordsIn(source.baseline) > 0 && (
            <>
              <dt>Baseline</dt>
              <dd>{describeMeasure(source.baseline, addressesAre)}</dd>
            </>
          )}
          <dt>Last look</dt>
          <dd>
            {look ? formatMoment(look.at) : 'none since it was pinned'}
            {doubt && <SiteText>{`. ${doubt}`}</SiteText>}
          </dd>
        </dl>
        {addressesAre === 'pages' && <DocumentsSwitch id={source.id} on={!!source.documents} />}
        <Note note={note} />
        <WarningList warnings={warnings.filter((warning) => !isDrift(warning))} />
      </div>
      {Object.values(fields).some(Boolean) && (
        <Section title="Your columns">
          <dl className="facts">
            <FieldFacts fields={fields} />
          </dl>
        </Section>
      )}
      <Section title="Evidence">
        <Quotes evidence={evidence} />
      </Section>
      <History decisions={decisions} />
    </Pane>
  );
}
