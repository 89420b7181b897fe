import { Database, EyeOff, X } from 'lucide-react';
import type { HostStanding } from '../../../shared/crumb-ledger.ts';
import type { Crumb } from '../../../shared/report.ts';
import { api } from '../../api.ts';
import { Badge, toast } from '../../ui/index.ts';

const RELEVANCE = {
  vendor: 'a known vendor',
  related: 'on the same domain',
  other: 'another site',
  noise: 'social, font, CDN or analytics',
};

export const describeRelevance = ({ hint, relevance }: Crumb): string =>
  hint ? `may be ${hint}` : RELEVANCE[relevance];

export async function setIgnored(host: string, ignored: boolean): Promise<void> {
  await api.crumbs.setIgnored({ host, ignored });
  const action = { title: 'Undo', run: () => api.crumbs.setIgnored({ host, ignored: !ignored }) };
  toast(ignored ? `Ignoring ${host} everywhere.` : `No longer ignoring ${host}.`, { action });
}

export function Standing({ standing, rejections }: HostStanding) {
  return (
    <>
      {rejections.length > 0 && (
        <Badge tone="warn" icon={X}>
          rejected before
        </Badge>
      )}
      {standing === 'source' && (
        <Badge tone="good" icon={Database}>
          Source
        </Badge>
      )}
      {standing === 'ignored' && <Badge icon={EyeOff}>ignored</Badge>}
    </>
  );
}
