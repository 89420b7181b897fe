import { CircleSlash, Radar } from 'lucide-react';
import { furtherLimits, limitReached } from '../../../../shared/model/look-further.ts';
import { keyOf } from '../../../../shared/model/recognitions.ts';
import type { Outcome, Probe, Report } from '../../../../shared/model/report.ts';
import { isUnprobed } from '../../../../shared/model/verdicts.ts';
import { shownIn } from '../../../../shared/model/warnings.ts';
import { describeCount, formatBytes, formatDuration, formatNumber, inert } from '../../../../shared/wording/format.ts';
import { describeOffsite, OFFSITE_MEANING } from '../../../../shared/wording/records.ts';
import { buttonFor } from '../../../app/commands.ts';
import { Button, EmptyState, Meter, Pane, Section, Skeleton } from '../../../ui/index.ts';
import { hostCommands } from '../commands.ts';
import { Remedies } from '../evidence/remedies.tsx';
import type { Host } from '../state.ts';
import { Addresses } from './addresses.tsx';
import { Samples } from './samples.tsx';
import './probe.css';

const WHY_NO_PROBE: Record<Outcome, string> = {
  recognised: 'No recognition that is left has addresses to list.',
  refused: 'A query box has no set of addresses, and none is invented.',
  'wrong-address': 'The addresses are on another host.',
  unrecognised: 'Without a recognition there is nothing to walk.',
  blocked: 'A bot wall answers in place of the site.',
  unreachable: 'The host gave no usable answer.',
};

function Budget({ report, probe }: { report: Report; probe: Probe }) {
  const { usage, limits } = report;
  const reached = limitReached(report);
  const meter = (
    label: string,
    limit: keyof typeof limits,
    value: number,
    format = formatNumber,
    max = limits[limit],
  ) => (
    <Meter
      label={limit === reached ? `${label}: limit` : label}
      value={limit === reached ? max : value}
      max={max}
      text={`${format(value)} of ${format(max)}`}
      tone={limit === reached ? 'warn' : 'accent'}
    />
  );
  return (
    <div className="budget">
      {meter('Requests', 'maxRequests', usage.requests)}
      {meter('Addresses', 'maxAddresses', probe.count)}
      {meter('Bytes', 'maxBytes', usage.bytes, formatBytes)}
      {meter('Time', 'maxTime', usage.ms, formatDuration, limits.maxTime * 1000)}
    </div>
  );
}

function endingOf({ stoppedBecause, truncated }: Probe, isLive: boolean): string {
  if (stoppedBecause) return `Incomplete. ${stoppedBecause}`;
  if (!truncated) return 'The walk reached its end.';
  return isLive ? 'Still walking.' : '';
}

function extentOf(report: Report, probe: Probe, isLive: boolean): string {
  const { declaredTotal, declaredUnit } = probe;
  return [
    declaredTotal !== undefined && `The site declares ${formatNumber(declaredTotal)} ${declaredUnit ?? 'in all'}.`,
    endingOf(probe, isLive),
    !isLive && limitReached(report) && !furtherLimits(report) && 'For the rest, promote it and run it in full.',
  ]
    .filter(Boolean)
    .join(' ');
}

function Walked({ host, report, probe }: { host: Host; report: Report; probe: Probe }) {
  const unit = shownIn(report)?.addressesAre ?? 'pages';
  const { origin } = new URL(report.seed.final);
  const offsite = probe.offsite?.length ?? 0;
  const allOffsite = offsite > 0 && !probe.count;
  // What is wrong with the addresses comes before them.
  const isSuspect = probe.check.state === 'suspect';
  const samples = <Samples check={probe.check} origin={origin} />;
  const extent = inert(extentOf(report, probe, host.isLive));
  return (
    <>
      <div className="padded">
        <p className="probe-count">
          {allOffsite ? describeCount({ ...probe, count: offsite }, 'documents') : describeCount(probe, unit)}
        </p>
        {offsite > 0 && (
          <p title={OFFSITE_MEANING}>{allOffsite ? 'all on other hosts' : `and ${describeOffsite(offsite)}`}</p>
        )}
        <div className="row wrap probe-ending">
          <p className="muted small break probe-extent" title={extent}>
            {extent}
          </p>
          <Remedies host={host} />
        </div>
      </div>
      {isSuspect && samples}
      {probe.addresses.length + offsite > 0 && (
        <Addresses key={`${host.row.id} ${keyOf(probe)}`} host={host} probe={probe} origin={origin} />
      )}
      {!isSuspect && samples}
      <Section title="Budget">
        <Budget report={report} probe={probe} />
      </Section>
    </>
  );
}

function Body({ host }: { host: Host }) {
  const { row, report, chosen } = host;
  const unprobed = report && isUnprobed(report, chosen);
  if (report?.probe && !unprobed) return <Walked host={host} report={report} probe={report.probe} />;
  if (row.queued) return <Skeleton />;
  if (unprobed) {
    return (
      <EmptyState
        icon={Radar}
        title="Not probed yet"
        actions={<Button {...buttonFor(hostCommands.again)}>Probe it</Button>}
      >
        Nothing has walked {chosen?.strategy} on this host.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CircleSlash} title="Nothing to probe">
      {report && WHY_NO_PROBE[report.outcome]}
    </EmptyState>
  );
}

export function ProbePane({ host }: { host: Host }) {
  const shown = host.chosen ?? host.report?.probe;
  return (
    <Pane title="Probe" note={shown && keyOf(shown)} resetOn={host.row.id}>
      <Body host={host} />
    </Pane>
  );
}
