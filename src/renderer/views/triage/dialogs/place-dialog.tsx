import { useState } from 'react';
import { objectionsTo } from '../../../../shared/model/objections.ts';
import { keyOf } from '../../../../shared/model/recognitions.ts';
import type { Probe } from '../../../../shared/model/report.ts';
import { distinctWarnings, warningsFor } from '../../../../shared/model/warnings.ts';
import { titleOfRecognition } from '../../../../shared/wording/crawl.ts';
import { inert } from '../../../../shared/wording/format.ts';
import { describeMeasure } from '../../../../shared/wording/runs.ts';
import { api, useAnswer } from '../../../api.ts';
import { RecordPages, Remainders } from '../../../parts/crawl.tsx';
import { followPromotion } from '../../../parts/many-hosts.tsx';
import { RecordList } from '../../../parts/record-list.tsx';
import { WarningList } from '../../../parts/warning-list.tsx';
import { attempt, Dialog, DialogButtons, ErrorState, Spinner, Url } from '../../../ui/index.ts';
import { recordsOnShow } from '../probe/addresses.tsx';
import { closeDialog, type TriageDialog, useTriage } from '../state.ts';

function Findings({ seedId, probe, origin }: { seedId: number; probe: Probe; origin: string }) {
  const crawler = useTriage(({ detail }) => (detail?.row.id === seedId ? detail.crawler : undefined));
  const [viewed, setViewed] = useState<string>();
  return (
    <>
      {probe.crawl && (
        <div className="place-pages">
          <RecordPages crawl={probe.crawl} origin={origin} crawler={crawler} viewed={viewed} onView={setViewed} />
          <Remainders extent={probe} origin={origin} crawler={crawler} />
        </div>
      )}
      <RecordList label="Addresses" rows={recordsOnShow(probe, viewed, crawler?.leftOut)} origin={origin} />
    </>
  );
}

/** Probes a recognition that is not in hand, and shows what it holds. Nothing is decided unless it is promoted. */
export function PlaceDialog({ host: { row, pins }, recognition }: Extract<TriageDialog, { kind: 'place' }>) {
  const asked = { seedId: row.id, place: { strategy: recognition.strategy, place: recognition.place } };
  const { data: report, error } = useAnswer(() => api.triage.probePlace(asked), asked);
  const [acknowledged, setAcknowledged] = useState(false);
  const probed = report?.recognitions.find((each) => keyOf(each) === keyOf(recognition));
  const probe = probed && report?.probe;
  const objections = report && probe ? objectionsTo(report, probed) : [];
  const guarded = objections.length > 0;
  const submit = (): void => {
    closeDialog();
    void attempt(() => followPromotion(api.triage.promotePlace({ ...asked, despiteWarnings: acknowledged })));
  };
  const actions = (
    <>
      {guarded && (
        <label className="choice grow">
          <input type="checkbox" checked={acknowledged} onChange={({ target }) => setAcknowledged(target.checked)} />I
          have read the warning.
        </label>
      )}
      <DialogButtons
        verb={guarded ? 'Promote anyway' : 'Promote'}
        onCancel={closeDialog}
        danger={guarded}
        disabled={!probe || !!pins[keyOf(recognition)] || (guarded && !acknowledged)}
        focus="cancel"
      />
    </>
  );
  return (
    <Dialog
      title={inert(titleOfRecognition(recognition))}
      size="wide"
      onClose={closeDialog}
      onSubmit={submit}
      actions={actions}
    >
      <div className="row">
        <strong className="figure">
          {probe ? describeMeasure(probe, probed.addressesAre) : !report && !error && <Spinner />}
        </strong>
        <Url url={recognition.place ?? recognition.scope} />
      </div>
      <div className="place-findings">
        {(error || (report && !probe)) && (
          <ErrorState title="It could not be probed now">{error ?? inert(report?.summary ?? '')}</ErrorState>
        )}
        {probe && <Findings seedId={row.id} probe={probe} origin={new URL(probed.scope).origin} />}
      </div>
      {report && probe && <WarningList warnings={distinctWarnings([...objections, ...warningsFor(report, probed)])} />}
    </Dialog>
  );
}
