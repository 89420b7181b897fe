import { CircleAlert, Download, RotateCw, ShieldCheck, Square, Trash2, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Survey } from '../../../shared/model/survey.ts';
import { describeCandidates, PHASES, spending } from '../../../shared/wording/survey.ts';
import { api } from '../../api.ts';
import { useCommands } from '../../app/commands.ts';
import { GrantsControl } from '../../parts/grants.tsx';
import {
  attempt,
  Badge,
  Button,
  Callout,
  IconButton,
  Meter,
  SiteText,
  Spinner,
  type Tone,
  toast,
} from '../../ui/index.ts';
import { Findings } from './findings.tsx';
import { Seeds } from './leads.tsx';
import { type Running, surveyAgain, useSurveys } from './state.ts';

export const nameOf = (address: string): string => address.replace(/^https?:\/\/|\/$/g, '');

export const when = (at: string): string =>
  new Date(at).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });

function endingOf({ problem, truncated, stoppedBy, phase }: Survey): { title: string; tone: Tone } {
  if (problem) return { title: 'Not surveyed', tone: 'bad' };
  const tone = truncated ? 'warn' : 'good';
  if (phase !== 'done') return { title: 'Interrupted', tone };
  if (stoppedBy === 'cancelled') return { title: 'Cancelled', tone };
  return { title: truncated ? 'Incomplete' : 'Complete', tone };
}

function Status({ survey, live }: { survey?: Survey; live?: Running }) {
  if (!survey || live) {
    const phase = survey?.phase ?? 'crawl';
    const done = survey && (phase === 'directories' || phase === 'parameters') && describeCandidates(survey, phase);
    return (
      <>
        <Spinner />
        {live && <span className="clip">{[PHASES[phase], done].filter(Boolean).join('. ')}</span>}
      </>
    );
  }
  const { permission, startedAt } = survey;
  const { title, tone } = endingOf(survey);
  return (
    <>
      <Badge tone={tone}>{title}</Badge>
      <span className="figure">{when(startedAt)}</span>
      {permission && (
        <span className="row">
          <ShieldCheck />
          <span className="clip">
            Permission to probe was confirmed {permission.via === 'window' ? 'here' : 'on the command line'}
          </span>
        </span>
      )}
    </>
  );
}

function FetchCertificate({ survey, origin }: { survey: Survey; origin: string }) {
  const [busy, setBusy] = useState(false);
  const fetchIt = async (): Promise<void> => {
    setBusy(true);
    await attempt(() => api.survey.fetchCertificate(origin).then(() => surveyAgain(survey)));
    setBusy(false);
  };
  return (
    <div>
      <Button small variant="primary" icon={ShieldCheck} disabled={busy} onClick={() => void fetchIt()}>
        {busy ? 'Fetching the certificate' : 'Fetch the missing certificate'}
      </Button>
    </div>
  );
}

function Notices({ survey, live }: { survey: Survey; live: boolean }) {
  const { problem, failure, stoppedBecause, warnings } = survey;
  const cautions = [...(live || problem ? [] : [stoppedBecause]), ...warnings.map(({ message }) => message)].filter(
    Boolean,
  );
  return (
    <>
      {problem && (
        <Callout tone="bad" icon={CircleAlert}>
          <SiteText>{problem}</SiteText>
          {failure?.cause === 'tls-missing-intermediate' && (
            <FetchCertificate survey={survey} origin={failure.origin} />
          )}
        </Callout>
      )}
      {cautions.length > 0 && (
        <Callout tone="warn" icon={TriangleAlert}>
          {cautions.join(' ')}
        </Callout>
      )}
    </>
  );
}

export function SurveyDetails({ id, survey, live }: { id: number; survey?: Survey; live?: Running }) {
  const name = nameOf(survey?.seed.final ?? live?.typed ?? 'Survey');
  const again = (): void => survey && surveyAgain(survey);
  const askToDelete = (): void => useSurveys.setState({ doomed: { id, name } });
  const save = async (): Promise<void> => {
    const path = await api.survey.save(id);
    if (path) toast(`Saved ${path}`);
  };
  useCommands('Surveys', [
    { id: 'cancel-survey', title: 'Cancel this survey', icon: Square, enabled: !!live, run: () => live?.cancel() },
    { id: 'survey-again', title: 'Survey again…', icon: RotateCw, keys: 'r', enabled: !live && !!survey, run: again },
    { id: 'save-survey', title: 'Save the survey as JSON…', icon: Download, enabled: !live && !!survey, run: save },
    { id: 'delete-survey', title: 'Delete this survey…', icon: Trash2, enabled: !live, run: askToDelete },
  ]);
  return (
    <section className="details" aria-label="Chosen survey">
      <div className="details-head">
        <div className="stack tight grow">
          <h2 className="row">
            <SiteText className="clip">{name}</SiteText>
          </h2>
          <div className="row muted small survey-standing" role="status">
            <Status survey={survey} live={live} />
          </div>
        </div>
        {survey && <GrantsControl address={survey.seed.requested} />}
        {live ? (
          <Button icon={Square} onClick={live.cancel}>
            Cancel
          </Button>
        ) : (
          <>
            <Button icon={RotateCw} keys="r" disabled={!survey} onClick={again}>
              Survey again
            </Button>
            <IconButton icon={Download} label="Save as JSON" disabled={!survey} onClick={() => void attempt(save)} />
            <IconButton icon={Trash2} label="Delete this survey" onClick={askToDelete} />
          </>
        )}
      </div>
      {survey && (
        <>
          <div className="stack padded survey-summary">
            <div className="survey-meters" role="group" aria-label="Limits">
              {spending(survey).map(({ name, spent, limit, text }) => (
                <Meter
                  key={name}
                  label={name}
                  value={spent}
                  max={limit}
                  text={text}
                  tone={spent < limit ? 'accent' : 'warn'}
                />
              ))}
            </div>
            <Notices survey={survey} live={!!live} />
            <Seeds survey={survey} id={live ? undefined : id} />
          </div>
          <Findings key={survey.startedAt} survey={survey} />
        </>
      )}
    </section>
  );
}
