import { Database, RotateCw, Trash2 } from 'lucide-react';
import { create } from 'zustand';
import type { Promotions } from '../../shared/model/promotion.ts';
import { hostNameOf, plural } from '../../shared/wording/format.ts';
import { describePromoted } from '../../shared/wording/sources.ts';
import { api } from '../api.ts';
import type { Command } from '../app/commands.ts';
import { attempt, Button, Dialog, SiteText, toast, VirtualList } from '../ui/index.ts';
import { done } from './undo.tsx';

/** A bulk promotion that takes longer is waiting for hosts. */
const SLOW_MS = 1500;

const useOutcome = create<{ promotions?: Promotions }>(() => ({}));

/** Waits for a promotion that probes, and says what came of it. `slowly` is said if that takes a while. */
export async function followPromotion(
  asked: Promise<Promotions>,
  slowly = 'Promoting. Each place is probed first.',
): Promise<Promotions> {
  const slow = setTimeout(() => toast(slowly), SLOW_MS);
  const promotions = await asked.finally(() => clearTimeout(slow));
  done(promotions.step);
  if (promotions.left.length) useOutcome.setState({ promotions });
  return promotions;
}

/** What can be done to many hosts at once. `onDone` follows each. */
export function manyHostsCommands(seedIds: number[], onDone: () => void): Command[] {
  const command = (title: string, icon: Command['icon'], act: () => Promise<void>): Command => ({
    id: `${title.toLowerCase()}-marked`,
    title: `${title} marked`,
    icon,
    enabled: seedIds.length > 0,
    run: () => act().then(onDone),
  });
  return [
    command('Promote', Database, async () => {
      const { step, left } = await followPromotion(api.triage.promoteMany({ seedIds }));
      if (!step && !left.length) toast('They are Sources already.');
    }),
    command('Retry', RotateCw, async () => {
      await api.queue.again(seedIds);
      toast(`Looking again at ${plural(seedIds.length, 'host')}.`);
    }),
    command('Remove', Trash2, async () => done(await api.queue.remove(seedIds))),
  ];
}

/** Says why each host that a bulk promotion left was left. */
export function LeftHostsDialog() {
  const { promotions } = useOutcome();
  if (!promotions) return null;
  const { left } = promotions;
  const close = (): void => useOutcome.setState({ promotions: undefined });
  const offered = left.flatMap(({ seedId, replaces }) => (replaces ? seedId : []));
  const answer = (replace: boolean) => (): void => {
    close();
    void attempt(() => followPromotion(api.triage.promoteMany({ seedIds: offered, replace })));
  };
  return (
    <Dialog
      title={`${describePromoted(promotions)}, and left ${left.length}`}
      size="wide"
      onClose={close}
      actions={
        <>
          {offered.length > 0 && (
            <>
              <Button variant="primary" onClick={answer(true)}>
                Replace those Sources
              </Button>
              <Button onClick={answer(false)}>Keep them too</Button>
              <span className="grow" />
            </>
          )}
          <Button data-autofocus onClick={close}>
            Done
          </Button>
        </>
      }
    >
      <div className="stack" style={{ height: Math.min(left.length, 8) * 44 }}>
        <VirtualList label="Hosts that were left" items={left} rowHeight={44}>
          {({ address, name, why }) => (
            <div className="grow">
              <SiteText className="row clip">{name ?? hostNameOf(address)}</SiteText>
              <div className="row">
                <SiteText className="muted small clip">{why}</SiteText>
              </div>
            </div>
          )}
        </VirtualList>
      </div>
    </Dialog>
  );
}
