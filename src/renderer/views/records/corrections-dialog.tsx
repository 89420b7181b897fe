import { Pencil, Trash2 } from 'lucide-react';
import type { SourceCorrection } from '../../../shared/model/corrections.ts';
import { describeSetting, describeTarget } from '../../../shared/wording/corrections.ts';
import { api, useQuery } from '../../api.ts';
import { inOrder } from '../../app/in-order.ts';
import { done } from '../../parts/undo.tsx';
import { Dialog, EmptyState, ErrorState, IconButton, SiteText } from '../../ui/index.ts';

const remove = (entry: SourceCorrection): void =>
  void inOrder(async () => done(await api.search.removeCorrection(entry)));

export function CorrectionsDialog({ onClose }: { onClose: () => void }) {
  const { data, error } = useQuery(() => api.search.corrections());
  return (
    <Dialog title="Your corrections" size="wide" onClose={onClose}>
      {error && <ErrorState title="They could not be read">{error}</ErrorState>}
      {data?.length === 0 && (
        <EmptyState icon={Pencil} title="No corrections yet">
          Choose a record and press C to set its date, body or kind.
        </EmptyState>
      )}
      <ul className="corrections">
        {data?.map((entry, at) => (
          <li key={at} className="row">
            <div className="grow">
              <SiteText className="clip">{describeSetting(entry.correction)}</SiteText>
              <SiteText className="clip muted small">{`${entry.source}: ${describeTarget(entry.correction)}`}</SiteText>
            </div>
            <IconButton icon={Trash2} label="Remove this correction" onClick={() => remove(entry)} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
