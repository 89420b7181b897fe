import { SearchX, Signpost } from 'lucide-react';
import { useMemo, useRef } from 'react';
import type { KnownCrumb } from '../../../shared/model/crumbs.ts';
import { isFolded } from '../../../shared/model/crumbs.ts';
import { withoutWww } from '../../../shared/model/host.ts';
import { plural } from '../../../shared/wording/format.ts';
import { api, useQuery } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { describeRelevance, Standing } from '../../parts/standing.tsx';
import {
  Button,
  EmptyState,
  ErrorState,
  SearchField,
  Segmented,
  SiteText,
  Spinner,
  useKept,
  useSelection,
  View,
  VirtualList,
} from '../../ui/index.ts';
import { CrumbDetails } from './crumb-details.tsx';
import '../../ui/list-and-details.css';

const STANDINGS: { value: KnownCrumb['standing']; title: string }[] = [
  { value: 'open', title: 'Open' },
  { value: 'source', title: 'Sources' },
  { value: 'ignored', title: 'Ignored' },
];

export default function CrumbsView() {
  const { data: known, error } = useQuery(() => api.crumbs.known());
  const [standing, setStanding] = useKept<KnownCrumb['standing']>('crumbs.standing', 'open');
  const [text, setText] = useKept('crumbs.filter', '');
  const [unfolded, setUnfolded] = useKept('crumbs.unfolded', false);
  const search = useRef<HTMLInputElement>(null);

  const { shown, noise } = useMemo(() => {
    const wanted = text.trim().toLowerCase();
    const matches = (known ?? []).filter(
      (crumb) =>
        crumb.standing === standing && [crumb.host, crumb.hint, crumb.words].join(' ').toLowerCase().includes(wanted),
    );
    const kept = standing === 'open' && !wanted ? matches.filter((crumb) => !isFolded(crumb)) : matches;
    return { shown: unfolded ? matches : kept, noise: matches.length - kept.length };
  }, [known, standing, text, unfolded]);
  const { current, index, select, step } = useSelection('crumbs.selected', shown, ({ host }) => withoutWww(host));
  useCommands('Crumbs', [
    ...stepCommands('host', step),
    { id: 'filter-crumbs', title: 'Filter the hosts', keys: '/', run: () => search.current?.focus() },
  ]);

  const note = known
    ? !!known.length && `${plural(known.length, 'host')} that sites point to, most promising first`
    : !error && <Spinner />;
  return (
    <View title="Crumbs" note={note}>
      {error && <ErrorState title="The crumbs could not be read">{error}</ErrorState>}
      {known?.length === 0 && (
        <EmptyState icon={Signpost} title="No crumbs yet">
          Every other host that an investigated site points to is gathered here. None is followed unless you ask.
        </EmptyState>
      )}
      {!!known?.length && (
        <div className="list-and-details" data-wide>
          <div className="master">
            <div className="master-tools">
              <SearchField ref={search} label="Filter hosts" value={text} onChange={setText} />
              <div className="row wrap">
                <Segmented label="Standing" value={standing} options={STANDINGS} onChange={setStanding} />
                <span className="grow" />
                {noise > 0 && (
                  <Button
                    small
                    variant="quiet"
                    title="Social, font, CDN and analytics hosts"
                    onClick={() => setUnfolded(!unfolded)}
                  >
                    {unfolded ? 'Fold' : 'Show'} {plural(noise, 'social or utility host')}
                  </Button>
                )}
              </div>
            </div>
            {shown.length ? (
              <VirtualList label="Hosts" items={shown} rowHeight={48} selected={index} onSelect={select}>
                {(crumb) => (
                  <div className="two-lines">
                    <strong className="clip">{crumb.host}</strong>
                    <span className="row">
                      <Standing {...crumb} />
                    </span>
                    <span className="muted small clip">
                      {crumb.words && (
                        <>
                          <SiteText>{`“${crumb.words}”`}</SiteText> ·{' '}
                        </>
                      )}
                      {describeRelevance(crumb)}
                    </span>
                    <span className="muted small figure">
                      {plural(crumb.links, 'link')} from {plural(crumb.sites, 'site')}
                    </span>
                  </div>
                )}
              </VirtualList>
            ) : (
              <EmptyState icon={SearchX} title="No host here" />
            )}
          </div>
          {current && <CrumbDetails crumb={current} />}
        </div>
      )}
    </View>
  );
}
