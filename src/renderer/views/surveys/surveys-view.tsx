import { Compass, Plus } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Survey, SurveyRow } from '../../../shared/model/survey.ts';
import { messageOf } from '../../../shared/wording/format.ts';
import { describeSurveyRow, PHASES } from '../../../shared/wording/survey.ts';
import { api, type Query, useQuery } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { stepCommands } from '../../app/list-commands.ts';
import { Button, Confirm, EmptyState, ErrorState, SiteText, Spinner, View, VirtualList } from '../../ui/index.ts';
import { StartDialog } from './start-dialog.tsx';
import { askToSurvey, deleteSurvey, type Running, showSurvey, useSurveys } from './state.ts';
import { nameOf, SurveyDetails, when } from './survey-details.tsx';
import '../../ui/list-and-details.css';
import './surveys.css';

/**
 * A stored survey never changes, so it is read once, and not whenever the store is written to.
 * `at` tells it from a deleted one that had the same id.
 */
function useStored(id: number | undefined, at: string | undefined): Query<Survey> {
  const { ended } = useSurveys();
  const [loaded, setLoaded] = useState<Query<Survey> & { id: number }>();
  const atHand = ended?.id === id && (!at || at === ended?.survey.startedAt);
  useEffect(() => {
    if (!id || atHand) return;
    let wanted = true;
    api.survey.get(id).then(
      (data) => wanted && setLoaded({ id, data }),
      (error: unknown) => wanted && setLoaded({ id, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [id, at, atHand]);
  if (atHand) return { data: ended?.survey };
  return loaded && loaded.id === id ? loaded : {};
}

function Row({ item }: { item: Running | SurveyRow }) {
  const isRunning = 'cancel' in item;
  return (
    <div className="two-lines">
      <strong className="row">
        <SiteText className="clip">{nameOf(isRunning ? item.typed : item.address)}</SiteText>
      </strong>
      <span className="row">{isRunning && <Spinner />}</span>
      <span className="muted small clip">
        {isRunning ? PHASES[item.soFar?.phase ?? 'crawl'] : describeSurveyRow(item)}
      </span>
      <span className="muted small figure">{!isRunning && when(item.at)}</span>
    </div>
  );
}

export default function SurveysView() {
  const { running, chosenId, draft, doomed, ended } = useSurveys();
  const { data: stored, error } = useQuery(() => api.survey.list());
  const items = [...running, ...(stored ?? [])];
  const isListed = !stored || chosenId === ended?.id || items.some((item) => item.id === chosenId);
  const id = (isListed ? chosenId : undefined) ?? items[0]?.id;
  // The first row is chosen for good, or a survey that ends elsewhere would take its place under the operator's hand.
  useEffect(() => {
    if (id && id !== chosenId) useSurveys.setState({ chosenId: id });
  }, [id, chosenId]);
  const live = running.find((each) => each.id === id);
  const chosen = useStored(live ? undefined : id, stored?.find((row) => row.id === id)?.at);
  const index = items.findIndex((item) => item.id === id);
  const step = (by: number): void => items[index + by] && showSurvey(items[index + by]?.id ?? 0);
  useCommands('Surveys', [
    { id: 'new-survey', title: 'New survey…', icon: Compass, keys: 's', run: () => askToSurvey() },
    ...stepCommands('survey', step),
  ]);

  const isEmpty = stored && !items.length && !ended;
  const problem = error ?? chosen.error;
  const start = (
    <Button variant={isEmpty ? 'primary' : 'default'} icon={Plus} keys="s" onClick={() => askToSurvey()}>
      New survey
    </Button>
  );
  return (
    <View title="Surveys" note="A deeper look at one host, within limits" tools={!isEmpty && start}>
      {isEmpty ? (
        <EmptyState icon={Compass} title="No surveys yet" actions={start}>
          When nothing recognises a host, survey it: a bounded crawl lists its pages and forms, and shows each page to
          the recognisers.
        </EmptyState>
      ) : (
        <div className="list-and-details surveys">
          <div className="master">
            <VirtualList
              label="Surveys"
              items={items}
              rowHeight={48}
              selected={index}
              onSelect={(item) => showSurvey(item.id)}
            >
              {(item) => <Row item={item} />}
            </VirtualList>
          </div>
          {problem ? (
            <ErrorState title="The survey could not be read">{problem}</ErrorState>
          ) : (
            id && <SurveyDetails id={id} survey={live ? live.soFar : chosen.data} live={live} />
          )}
        </div>
      )}
      {draft && <StartDialog draft={draft} onClose={() => useSurveys.setState({ draft: undefined })} />}
      {doomed && (
        <Confirm
          title={`Delete the survey of ${doomed.name}?`}
          verb="Delete"
          work={() => deleteSurvey(doomed.id, (items[index + 1] ?? items[index - 1])?.id)}
          onClose={() => useSurveys.setState({ doomed: undefined })}
        >
          <p>What it found is deleted for good. Its crumbs, and the record of your permission, stay.</p>
        </Confirm>
      )}
    </View>
  );
}
