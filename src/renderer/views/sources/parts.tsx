import { OctagonAlert, TriangleAlert } from 'lucide-react';
import type { Evidence, Warning } from '../../../shared/report.ts';
import { Callout, SiteText } from '../../ui/index.ts';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatMoment = (iso: string): string =>
  Number.isNaN(Date.parse(iso)) ? iso : MOMENT.format(new Date(iso));

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

export function Quotes({ evidence }: { evidence: Evidence[] }) {
  return (
    <ul className="stack">
      {evidence.map(({ what, excerpt: { before, match, after } }, index) => (
        <li key={index} className="stack tight break">
          <SiteText>{what}</SiteText>
          <code className="source-quote">
            <SiteText>{oneLine(before).slice(-30)}</SiteText>
            <mark>
              <SiteText>{oneLine(match)}</SiteText>
            </mark>
            <SiteText>{oneLine(after).slice(0, 30)}</SiteText>
          </code>
        </li>
      ))}
    </ul>
  );
}

export function WarningCallouts({ warnings }: { warnings: Warning[] }) {
  return warnings.map(({ message, serious }, index) => (
    <Callout key={index} tone={serious ? 'bad' : 'warn'} icon={serious ? OctagonAlert : TriangleAlert}>
      <SiteText>{message}</SiteText>
    </Callout>
  ));
}
