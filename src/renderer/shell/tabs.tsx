import { formatNumber } from '../../shared/wording/format.ts';
import { show, usePlace } from '../app/navigation.ts';
import { views } from './views.ts';

const LARGEST_COUNT_SHOWN = 999;
const groups = [...Map.groupBy(views, ({ group }) => group)];

function Tab({ id, title, answers, icon: Icon, count }: (typeof views)[number]) {
  const isShown = usePlace(({ view }) => view === id);
  const waiting = count?.use();
  return (
    <button
      type="button"
      title={`${title}: ${answers}`}
      aria-label={waiting ? `${title}, ${formatNumber(waiting)} ${count?.of}` : title}
      aria-current={isShown ? 'page' : undefined}
      onClick={() => show(id)}
    >
      <Icon />
      <span className="tab-title">{title}</span>
      {!!waiting && (
        <span className="tab-count figure">{waiting > LARGEST_COUNT_SHOWN ? `${LARGEST_COUNT_SHOWN}+` : waiting}</span>
      )}
    </button>
  );
}

export function Tabs() {
  return (
    <nav aria-label="Views" className="tabs">
      {groups.map(([name, members]) => (
        <div key={name} role="group" aria-label={name}>
          {members.map((view) => (
            <Tab key={view.id} {...view} />
          ))}
        </div>
      ))}
    </nav>
  );
}
