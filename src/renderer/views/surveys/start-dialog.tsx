import { useState } from 'react';
import type { SurveyRequest } from '../../../shared/contract/survey.ts';
import { KiB, type Limits, MiB } from '../../../shared/model/limits.ts';
import { parseSeedAddress } from '../../../shared/model/seed-address.ts';
import {
  DIRECTORY_WORDS,
  PARAMETER_PAGES,
  PARAMETER_WORDS,
  permissionNeeded,
} from '../../../shared/model/survey-words.ts';
import { usualLimits } from '../../../shared/model/usual-limits.ts';
import { plural } from '../../../shared/wording/format.ts';
import { useSession } from '../../app/session.ts';
import { GrantsNotice } from '../../parts/grants.tsx';
import { Button, Dialog, DialogButtons, Field } from '../../ui/index.ts';
import { type Draft, startSurvey } from './state.ts';
import { choiceOf, WordList, wordsOf } from './word-list.tsx';

const LIMITS: { name: keyof Limits; label: string; min?: number; unit?: number; fraction?: true }[] = [
  { name: 'maxPages', label: 'Pages' },
  { name: 'maxDepth', label: 'Depth', min: 0 },
  { name: 'maxRequests', label: 'Requests' },
  { name: 'maxAddresses', label: 'Addresses' },
  { name: 'maxTime', label: 'Seconds in all', fraction: true },
  { name: 'rps', label: 'Requests a second', min: 0, fraction: true },
  { name: 'maxBytes', label: 'MB in all', unit: MiB, fraction: true, min: 0.001 },
  { name: 'maxParseBytes', label: 'KB of one page', unit: KiB, fraction: true },
];

function PermissionDialog({ request, host, onClose }: { request: SurveyRequest; host: string; onClose: () => void }) {
  const [confirmed, setConfirmed] = useState(false);
  const { maxRequests, rps } = { ...usualLimits(useSession().settings, 'survey'), ...request.limits };
  const { phases, requests } = permissionNeeded(request, maxRequests);
  return (
    <Dialog
      title="Are you permitted to probe this host?"
      onClose={onClose}
      onSubmit={() => confirmed && void startSurvey({ ...request, permitted: true })}
      actions={
        <>
          <Button onClick={onClose}>Back</Button>
          <Button type="submit" variant="primary" disabled={!confirmed}>
            Start survey
          </Button>
        </>
      }
    >
      <p className="break">
        Looking for {phases.join(' and ')} may send <strong>up to {plural(requests, 'request')}</strong> that no page
        links to, {rps ? `at most ${rps} a second` : 'unpaced'}. The site’s keeper will see them in its logs.
      </p>
      <GrantsNotice address={request.typed} />
      <label className="row">
        <input
          type="checkbox"
          data-autofocus
          checked={confirmed}
          onChange={({ target }) => setConfirmed(target.checked)}
        />
        <span className="break">
          I am permitted to probe <strong>{host}</strong>
        </span>
      </label>
      <p className="muted small">Your confirmation is recorded, and covers this survey only.</p>
    </Dialog>
  );
}

export function StartDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const initial = { ...usualLimits(useSession().settings, 'survey'), ...draft.limits };
  const [typed, setTyped] = useState(draft.typed);
  const [figures, setFigures] = useState<Record<string, string>>({});
  const [directories, setDirectories] = useState(choiceOf(draft.directories, DIRECTORY_WORDS));
  const [parameters, setParameters] = useState(choiceOf(draft.parameters, PARAMETER_WORDS));
  const [tried, setTried] = useState(false);
  const [asking, setAsking] = useState<SurveyRequest>();
  const address = parseSeedAddress(typed);

  const submit = (): void => {
    const [folders, names] = [wordsOf(directories, DIRECTORY_WORDS), wordsOf(parameters, PARAMETER_WORDS)];
    setTried(true);
    if ('problem' in address || folders.problem || names.problem) return;
    const changed = LIMITS.filter(({ name }) => name in figures).map(({ name, unit }) => {
      return [name, unit ? Math.ceil(Number(figures[name]) * unit) : Number(figures[name])];
    });
    const request: SurveyRequest = {
      typed: typed.trim(),
      limits: { ...draft.limits, ...Object.fromEntries(changed) },
      directories: folders.words,
      parameters: names.words,
      parameterPages: draft.parameterPages,
      permitted: false,
    };
    if (folders.words || names.words) setAsking(request);
    else void startSurvey(request);
  };
  if (asking && 'url' in address) {
    return <PermissionDialog request={asking} host={address.url.host} onClose={() => setAsking(undefined)} />;
  }
  return (
    <Dialog
      title="New survey"
      size="wide"
      onClose={onClose}
      onSubmit={submit}
      actions={
        <DialogButtons
          verb={directories.wanted || parameters.wanted ? 'Continue' : 'Start survey'}
          onCancel={onClose}
        />
      }
    >
      <Field
        label="Host or address"
        hint="The crawl follows links on this host only, and sends no form. It obeys robots.txt, unless you have overridden that."
        problem={tried && 'problem' in address ? `This is no address: ${address.problem}.` : undefined}
      >
        <input
          data-autofocus
          spellCheck={false}
          placeholder="www.example.gov"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      <GrantsNotice address={typed} />
      <fieldset className="survey-fields" data-columns="4">
        <legend className="label">Limits</legend>
        {LIMITS.map(({ name, label, min = 1, unit = 1, fraction }) => (
          <Field key={name} label={label}>
            <input
              type="number"
              required
              min={min}
              max={1e9}
              step={fraction ? 'any' : 1}
              value={figures[name] ?? initial[name] / unit}
              onChange={({ target }) => setFigures({ ...figures, [name]: target.value })}
            />
          </Field>
        ))}
      </fieldset>
      <p className="muted small">
        From Settings: a full run’s pace and requests in flight ({initial.concurrency}), and a probe’s time-out (
        {initial.timeout}&nbsp;s).
      </p>
      <fieldset className="survey-fields">
        <legend className="label">Discovery, which needs your permission</legend>
        <WordList
          noun="directories"
          hint="Asks for folders that no page links to, such as /agendas/."
          builtIn={DIRECTORY_WORDS}
          choice={directories}
          onChange={setDirectories}
        />
        <WordList
          noun="parameters"
          hint={`Tries ones such as ?page=2 on up to ${draft.parameterPages ?? PARAMETER_PAGES} crawled pages.`}
          builtIn={PARAMETER_WORDS}
          choice={parameters}
          onChange={setParameters}
        />
      </fieldset>
    </Dialog>
  );
}
