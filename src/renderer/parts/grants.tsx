import { KeyRound, LockOpen, type LucideIcon, ShieldCheck, ShieldOff } from 'lucide-react';
import { create } from 'zustand';
import { type Grant, grantsIn } from '../../shared/model/grants.ts';
import { seedKey } from '../../shared/model/seed-address.ts';
import { hostNameOf } from '../../shared/wording/format.ts';
import { describeGrants, GRANT_NAMES } from '../../shared/wording/grants.ts';
import { api, useQuery } from '../api.ts';
import { inOrder } from '../app/in-order.ts';
import { Badge, Button, Callout, Dialog, DialogButtons, IconButton, Menu } from '../ui/index.ts';
import { done } from './undo.tsx';

const STANDING: Record<Grant, { title: string; icon: LucideIcon }> = {
  ignoreRobots: { title: 'robots.txt overridden', icon: KeyRound },
  allowPrivate: { title: 'Private address allowed', icon: LockOpen },
  intermediates: { title: 'Certificate fetched', icon: ShieldCheck },
};

/** The grants that are given by saying so. A certificate is fetched where a look has failed for want of it. */
export const ASKED = {
  ignoreRobots: {
    title: 'Override robots.txt',
    icon: KeyRound,
    question: 'may ask crawlers to keep out, or to go slowly. Go on only if its keeper has given you leave.',
    answer: 'I have leave',
  },
  allowPrivate: {
    title: 'Allow a private address',
    icon: LockOpen,
    question: 'may lead to an address on your own machine or network. Allow it only if you know what answers there.',
    answer: 'Allow it',
  },
};
type Asked = keyof typeof ASKED;

interface Subject {
  /** Any address on the host. */
  address: string;
  /** Runs once a grant has been given or withdrawn. */
  onChange?: () => unknown;
}

const useAsking = create<{ asking?: Subject & { grant: Asked } }>(() => ({}));

export const askToGrant = (grant: Asked, subject: Subject): void =>
  useAsking.setState({ asking: { ...subject, grant } });

const setGrant = (grant: Grant, given: boolean, { address, onChange }: Subject): Promise<unknown> =>
  inOrder(async () => {
    done(await api.triage.setGrant({ address, grant, given }));
    await onChange?.();
  });

function useGrants(address: string): Grant[] {
  const { data } = useQuery(() => api.triage.grants(address), address);
  return grantsIn(data ?? {});
}

/** Says, before a job is started, which grants it will go under. */
export function GrantsNotice({ address }: { address: string }) {
  const standing = useGrants(address);
  if (!standing.length) return null;
  return (
    <Callout tone="warn" icon={KeyRound}>
      <p className="break">
        What you granted for {hostNameOf(seedKey(address))} applies: {describeGrants(standing)}.
      </p>
      <div>
        <Button small onClick={() => standing.forEach((grant) => void setGrant(grant, false, { address }))}>
          Withdraw it
        </Button>
      </div>
    </Callout>
  );
}

/** Shows what stands for a host, and gives or withdraws it. */
export function GrantsControl(subject: Subject) {
  const standing = useGrants(subject.address);
  const items = [
    ...(Object.keys(ASKED) as Asked[])
      .filter((grant) => !standing.includes(grant))
      .map((grant) => ({
        title: `${ASKED[grant].title}…`,
        icon: ASKED[grant].icon,
        run: () => askToGrant(grant, subject),
      })),
    ...standing.map((grant) => ({
      title: `Withdraw ${GRANT_NAMES[grant]}`,
      icon: ShieldOff,
      run: () => setGrant(grant, false, subject),
    })),
  ];
  return (
    <div className="row grants">
      {standing.map((grant) => (
        <Badge key={grant} tone="warn" icon={STANDING[grant].icon}>
          {STANDING[grant].title}
        </Badge>
      ))}
      <Menu items={items}>
        <IconButton icon={KeyRound} label="Grants for this host" />
      </Menu>
    </div>
  );
}

export function GrantDialog() {
  const { asking } = useAsking();
  if (!asking) return null;
  const { title, question, answer } = ASKED[asking.grant];
  const close = (): void => useAsking.setState({ asking: undefined });
  const submit = (): void => {
    close();
    void setGrant(asking.grant, true, asking);
  };
  const actions = <DialogButtons verb={answer} onCancel={close} focus="cancel" />;
  return (
    <Dialog title={`${title}?`} onClose={close} onSubmit={submit} actions={actions}>
      <p className="break">
        <strong>{hostNameOf(seedKey(asking.address))}</strong> {question}
      </p>
      <p className="muted">
        It holds for every look, run and survey of this host until you withdraw it, and travels with them as a warning.
      </p>
    </Dialog>
  );
}
