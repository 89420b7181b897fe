import type { SourceDetail } from '../../../shared/contract/sources.ts';
import { describeCount, isDrift } from '../../../shared/format.ts';
import { Pane, SiteText, Url, formatMoment } from '../../ui/index.ts';
import { WarningList } from '../triage/warnings-pane.tsx';
import { Quotes } from './quotes.tsx';

export function PinPane({ source, look }: SourceDetail) {
  const { strategy, strategyVersion, keyed, scope, measure, addressesAre, ledBy, warnings, evidence, decisions } =
    source;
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
            <Url url={scope} />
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
          <dd>{measure ? describeCount(measure, addressesAre) : 'not probed'}</dd>
          <dt>Last look</dt>
          <dd>
            {look ? formatMoment(look.at) : 'none since it was pinned'}
            {look?.outcome === 'unreachable' && <SiteText>{`. ${look.summary}`}</SiteText>}
          </dd>
        </dl>
        <WarningList warnings={warnings.filter((warning) => !isDrift(warning))} />
        <h3 className="label">Evidence</h3>
        <Quotes evidence={evidence} />
        <h3 className="label">Decisions</h3>
        <ol className="stack tight">
          {decisions.map(({ verdict, strategy: about, note, at }, index) => (
            <li key={index} className="break">
              <SiteText>{verdict === 'dismissed' ? 'dismissed drift' : `${verdict} ${about}`}</SiteText>{' '}
              <SiteText className="muted small">{formatMoment(at)}</SiteText>
              {note && (
                <p className="muted">
                  <SiteText>{note}</SiteText>
                </p>
              )}
            </li>
          ))}
        </ol>
      </div>
    </Pane>
  );
}
