import { createHash } from 'node:crypto';
import { version } from '../../../package.json';
import type { Crumb } from '../../shared/model/crumbs.ts';
import { isFolded } from '../../shared/model/crumbs.ts';
import type { Setback } from '../../shared/model/host-detail.ts';
import { placesIn } from '../../shared/model/places.ts';
import { keyOf } from '../../shared/model/recognitions.ts';
import type { Evidence, Recognition, Report, Warning } from '../../shared/model/report.ts';
import type { Source } from '../../shared/model/source.ts';
import type { Decision } from '../../shared/model/triage.ts';
import { chosenIn, type DecidedReport, verdictsOf } from '../../shared/model/verdicts.ts';
import { shownIn, warningsFor } from '../../shared/model/warnings.ts';
import { titleOfRecognition } from '../../shared/wording/crawl.ts';
import { formatBytes, formatDuration, formatNumber, formatUtc, plural } from '../../shared/wording/format.ts';
import { describeMeasure } from '../../shared/wording/runs.ts';
import { pagesSection } from './crawl-section.ts';
import { type Content, h, link, Markup, table } from './markup.ts';
import { addressesSection, badge, ledgerSection, localLink, samplesSection } from './probe-sections.ts';
import stylesheet from './report.css?raw';

export interface SavedReport extends DecidedReport {
  decisions?: Decision[];
  setback?: Setback;
  /** What the analyst has written of the host. */
  note?: string;
  sources?: Pick<Source, 'id' | 'scope' | 'strategy'>[];
  leftOut?: string[];
}

// A browser hashes the style after it has made every line end a line feed.
const STYLE = stylesheet.replaceAll('\r\n', '\n');
const POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'; base-uri 'none'; form-action 'none'`;

const titleOf = ({ seed }: Report): string => URL.parse(seed.final)?.host ?? seed.requested.slice(0, 200);
const when = (iso: string): Content => h`<time datetime="${iso}">${formatUtc(iso)}</time>`;

function found(report: Report): string | undefined {
  const unit = shownIn(report)?.addressesAre;
  return report.probe && unit ? describeMeasure(report.probe, unit) : undefined;
}

const note = ({ code, message, serious }: Warning): Content =>
  h`<p class="note ${serious ? 'serious' : 'warning'}"><strong>${serious ? 'Serious warning' : 'Warning'}.</strong> ${message} <code>${code}</code></p>`;

function figures(report: Report): Content {
  const { seed, usage, limits } = report;
  const all = [
    ['Strategy', shownIn(report)?.keyed.name],
    ['Found', found(report)],
    ['The seed answered', seed.status !== null && `${seed.status}, ${formatBytes(seed.bytes)}`],
    ['Requests', `${usage.requests} of ${formatNumber(limits.maxRequests)}`],
    ['Read', `${formatBytes(usage.bytes)} in ${formatDuration(usage.ms)}`],
  ];
  return h`<dl class="figures">${all.map(([name, value]) => value && h`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

const PARTS = { body: 'In the body of', header: 'In the headers of', url: 'In the address of' };

const exhibit = ({ what, url, request, part, excerpt }: Evidence, report: Report): Content =>
  h`<figure><figcaption>${what}<small>${PARTS[part]} request ${request + 1}, ${localLink(url, report)}</small></figcaption>
<pre dir="ltr">${excerpt.before.trimStart()}<mark>${excerpt.match}</mark>${excerpt.after.trimEnd()}</pre></figure>`;

function recognitionPart(recognition: Recognition, report: SavedReport): Content {
  const { decisions = [] } = report;
  const { strategy, version, keyed, verdict, scope, target, evidence, warnings } = recognition;
  const decided = verdictsOf(decisions)[keyOf(recognition)];
  const decision = decided && decisions.findLast((each) => each.strategy === keyOf(recognition));
  const isRunnerUp =
    !decided && recognition !== chosenIn(report, verdictsOf(decisions)) && !placesIn(report).includes(recognition);
  return h`<h3>${titleOfRecognition(recognition)} <small>${keyed.kind}; ${strategy}, version ${version}</small>
${isRunnerUp && badge('runner-up')} ${verdict !== 'collectable' && badge(verdict)} ${decided && badge(decided)}</h3>
<p class="faint">${target ? ['Served at ', link(target)] : ['Covers ', link(scope)]}</p>
${decision && h`<p>The operator ${decided} it on ${when(decision.at)}${decision.note ? h`: <q><bdi>${decision.note}</bdi></q>` : '.'}</p>`}
${recognition !== shownIn(report) && warnings.map(note)}
${evidence.map((each) => exhibit(each, report))}`;
}

function sourcesSection({ sources = [] }: SavedReport): Content {
  const rows = sources.map(({ id, strategy, scope }) => [h`<code>${id}</code>`, strategy, link(scope)]);
  return rows.length > 0 && h`<h2>Sources</h2>\n${table(['Source', 'Strategy', 'Covers'], rows)}`;
}

function crumbsSection(crumbs: Crumb[]): Content {
  const listing = (some: Crumb[]): Content =>
    table(
      ['Host', 'Address', 'Found by#', 'Links#'],
      some.map(({ host, url, hint, words, via, links }) => [
        [host, hint && h`<small>suggests ${hint}</small>`],
        [link(url), words && h`<small>“${words}”</small>`],
        via,
        formatNumber(links),
      ]),
    );
  const { shown = [], folded = [] } = Object.groupBy(crumbs, (crumb) => (isFolded(crumb) ? 'folded' : 'shown'));
  return h`<h2>Crumbs</h2>
<p class="faint">Where else the host points. The investigation followed none of these.</p>
${listing(shown)}
${folded.length > 0 && h`<details><summary>${plural(folded.length, 'ignored, social, font or analytics host')}</summary>${listing(folded)}</details>`}`;
}

function article(report: SavedReport, index: number): Content {
  const { seed, outcome, summary, next, recognitions, probe, crumbs } = report;
  const shown = shownIn(report);
  return h`<article id="host-${index + 1}">
${badge(outcome)} ${warningsFor(report, shown)[0]?.serious && badge('suspect')}
<h1>${titleOf(report)}</h1>
<p class="faint">${seed.title && h`<bdi>${seed.title}</bdi> · `}${seed.final && [link(seed.final), ' · ']}${when(report.startedAt)}</p>
<p class="summary">${summary}</p>
<p>${next}</p>
${report.setback && h`<p class="note warning"><strong>A later look failed</strong>, on ${when(report.setback.at)}. ${report.setback.why}</p>`}
${warningsFor(report, shown).map(note)}
${report.note && h`<p class="note"><strong>Note.</strong> <bdi>${report.note}</bdi></p>`}
${figures(report)}
${sourcesSection(report)}
${probe && shown && [pagesSection(probe, report, report.leftOut), addressesSection(probe, shown.addressesAre, report)]}
${seed.evidence.length + recognitions.length > 0 && h`<h2>Evidence</h2>`}
${seed.evidence.map((each) => exhibit(each, report))}
${recognitions.map((recognition) => recognitionPart(recognition, report))}
${probe && shown && samplesSection(probe, report)}
${crumbs.length > 0 && crumbsSection(crumbs)}
${ledgerSection(report)}
</article>\n`;
}

function overview(reports: Report[]): Content {
  const rows = reports.map((report, index) => {
    const warnings = warningsFor(report, shownIn(report));
    const kind = warnings[0]?.serious ? 'serious' : 'warning';
    return [
      h`<a href="#host-${index + 1}">${titleOf(report)}</a>`,
      badge(report.outcome),
      shownIn(report)?.keyed.name,
      found(report),
      warnings.length > 0 &&
        h`<span class="badge ${kind}">${plural(warnings.length, 'warning')}${kind === 'serious' && ', serious'}</span>`,
    ];
  });
  return h`<article><h1>${plural(reports.length, 'host')}</h1>${table(['Host', 'Outcome', 'Strategy', 'Found', 'Warnings'], rows)}</article>\n`;
}

/** One investigation, or several under an overview, as a page that runs nothing and loads nothing. */
export function htmlReport(given: SavedReport | SavedReport[]): string {
  const reports = [given].flat();
  const [only] = reports.length === 1 ? reports : [];
  return h`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${only ? titleOf(only) : plural(reports.length, 'host')} · Leadline</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><strong>Leadline</strong><span>Investigation report</span></header>
<main>
${!only && overview(reports)}${reports.map(article)}</main>
<footer><span>A count that says “at least” is a floor, never a total.</span><span>Leadline ${version}</span></footer>
</body>
</html>
`.source;
}
