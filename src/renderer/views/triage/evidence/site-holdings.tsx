import { recordsIn } from '../../../../shared/model/recognitions.ts';
import type { Probe } from '../../../../shared/model/report.ts';
import { describeHoldings, describeReading } from '../../../../shared/wording/crawl.ts';
import { RecordPages, Remainders } from '../../../parts/crawl.tsx';
import { type Host, useViewedPage } from '../state.ts';

const PAGES_SHOWN = 5;

/** What a crawl's probe found: its records, the pages that hold them, and what it did not read. */
export function SiteHoldings({ host, probe, origin }: { host: Host; probe: Probe; origin: string }) {
  const [viewed, setViewed] = useViewedPage(host);
  const { crawl } = probe;
  if (!crawl) return null;
  const { crawler } = host;
  return (
    <>
      <div className="card-holdings">
        <strong>{describeHoldings(crawl, probe)}</strong>
        <p className="muted small">
          {describeReading(crawl, recordsIn(probe))}
          {crawl.unreadCount > 0 && !host.isLive && ' A run reads the rest.'}
        </p>
      </div>
      <RecordPages
        crawl={crawl}
        origin={origin}
        crawler={crawler}
        first={PAGES_SHOWN}
        viewed={viewed}
        onView={setViewed}
      />
      <Remainders extent={probe} origin={origin} crawler={crawler} />
    </>
  );
}
