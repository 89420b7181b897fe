import type { Observation, Survey } from '../../../shared/model/survey.ts';
import { formatCount, formatNumber, inWords, plural } from '../../../shared/wording/format.ts';
import {
  describeCandidates,
  describeLeg,
  describeSkip,
  PHASES,
  pathOn,
  spending,
} from '../../../shared/wording/survey.ts';
import { clipped, paint, shellWord, table } from '../terminal.ts';
import { crumbLines, section } from './report-transcript.ts';

const SHOWN = { endpoints: 25, forms: 8, skips: 3 };
const WIDEST_PATH = 70;
const REMEDIES: Record<string, string> = {
  'tls-missing-intermediate': 'Survey it again with --fetch-intermediate, which fetches the missing certificate.',
  'private-address': 'If you mean a host on your own network, survey it again with --allow-private.',
  'not-tls': 'Try it with http:// in front.',
};

export function progressLine(survey: Survey): string {
  const { phase, coverage } = survey;
  const done = phase === 'directories' || phase === 'parameters' ? coverage[phase] : undefined;
  const spent = spending(survey).filter(({ name }) => ['pages', 'requests', 'time'].includes(name));
  const parts = spent.slice(done ? 1 : 0).map(({ name, text }) => `${name} ${text}`);
  return `${PHASES[phase]}: ${[...(done ? [`${done.tried} of ${done.of}`] : []), ...parts].join(', ')}`;
}

/** One survey, laid out for people. Without `all`, long lists show their start. */
export function surveyTranscript(survey: Survey, all: boolean): string[] {
  const { seed, endpoints, forms, parameters, skipped, seeds, coverage, permission } = survey;
  const path = (url: string): string => {
    const whole = pathOn(survey, url);
    return all ? whole : clipped(whole, WIDEST_PATH);
  };
  const some = (rows: string[][], limit: number, indent = ''): string[] => {
    const kept = all ? rows : rows.slice(0, limit);
    const more = rows.length > kept.length ? [`and ${formatNumber(rows.length - kept.length)} more`] : [];
    return [...table(kept), ...more].map((line) => indent + line);
  };
  const observed = (name: string, { difference, legs }: Observation): string[] => [
    `${name}  ${difference}`,
    ...table(legs.map((leg) => [`    ${leg.role}`, path(leg.url), describeLeg(leg, survey)])),
  ];

  const endpointRows = endpoints.map(({ url, status, title, redirectsTo }) => [
    String(status ?? '-'),
    path(url),
    redirectsTo ? `→ ${path(redirectsTo)}` : (title?.slice(0, 60) ?? ''),
  ]);
  const formRows = forms.map(({ method, action, controls }) => {
    const names = all ? controls : controls.slice(0, 6);
    return [method, path(action), names.join(', ') + (names.length < controls.length ? ', …' : '')];
  });
  const directories = endpoints.flatMap(({ url, observation }) =>
    observation ? observed(path(url), observation) : [],
  );
  const honoured = parameters.flatMap(({ url, name, observation }) => observed(`${name} on ${path(url)}`, observation));
  const skips = [...Map.groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, group]) => [
    `${formatNumber(group.length)} because ${describeSkip(reason, survey)}`,
    ...some(
      group.map(({ url, detail }) => [path(url), detail ?? '']),
      SHOWN.skips,
      '    ',
    ),
  ]);
  const seedRows = seeds.map(({ strategy, url, what }) => [strategy, path(url), what]);
  const next = seeds.filter(({ verdict }) => verdict !== 'refused').map(({ url }) => shellWord(url));
  const raise = survey.stoppedBy?.startsWith('max-') ? ` Raise --${survey.stoppedBy} to see more.` : '';
  const permitted = permission ? [`to probe ${permission.host} for ${permission.phases.join(' and ')}`] : [];
  const found = `${endpoints.length ? formatCount(endpoints.length, survey) : 'none'} found`;
  const spent = spending(survey).map(({ name, text }) => `${name} ${text}`);
  return [
    '',
    ...section('seed', [seed.final]),
    ...section(inWords(survey.outcome), survey.problem ? [survey.problem] : [], ['bold', 'yellow']),
    ...section(
      'next',
      [REMEDIES[survey.failure?.cause ?? '']].filter((line) => line !== undefined),
    ),
    ...section('permitted', permitted),
    ...section('endpoints', endpoints.length ? [found, ...some(endpointRows, SHOWN.endpoints)] : []),
    ...section('directories', coverage.directories ? [describeCandidates(survey, 'directories'), ...directories] : []),
    ...section('parameters', coverage.parameters ? [describeCandidates(survey, 'parameters'), ...honoured] : []),
    ...section(
      'forms',
      forms.length ? [`${plural(forms.length, 'form')}, never sent`, ...some(formRows, SHOWN.forms)] : [],
    ),
    ...section('skipped', skips),
    ...section('crumbs', crumbLines(survey.crumbs)),
    ...section('seeds', table(seedRows), ['bold', 'green']),
    ...survey.warnings.flatMap(({ message }) => section('warning', [message], 'yellow')),
    ...section('incomplete', survey.stoppedBecause && !survey.problem ? [survey.stoppedBecause + raise] : [], 'yellow'),
    ...section('spent', [spent.slice(0, 3).join(', '), spent.slice(3).join(', ')]),
    ...(next.length
      ? ['', `  ${paint('bold', `leadline investigate ${[...new Set(next)].slice(0, 10).join(' ')}`)}`]
      : []),
  ];
}
