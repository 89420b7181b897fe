import { isUnconfirmed } from '../../shared/model/doubts.ts';
import type { Failure, FailureCause } from '../../shared/model/ledger.ts';
import { isClosed, keyOf, recordsIn } from '../../shared/model/recognitions.ts';
import type { Probe, Recognition, Report, Warning } from '../../shared/model/report.ts';
import { describeCount, plural } from '../../shared/wording/format.ts';
import { describeWait } from '../../shared/wording/remedies.ts';

interface Findings {
  recognitions: Recognition[];
  probe: Probe | null;
  warnings: Warning[];
  failure: Failure | undefined;
  wall: string | undefined;
  elsewhere: string | undefined;
}

type Conclusion = Pick<Report, 'outcome' | 'summary' | 'next'>;

const ASK_FOR_LEAVE = "Ask the site's keeper for leave to collect it, or for an export.";
const TRY_LATER = 'Try again later, or open it in a browser to compare.';
const ADVICE: Record<FailureCause, string> = {
  'invalid-address': 'Type a host such as www.example.gov, or a whole http(s) address.',
  dns: 'Check the spelling, and try it with and without "www.".',
  refused: 'Check the port and the scheme; nothing listens there.',
  reset: TRY_LATER,
  outage: TRY_LATER,
  network: 'Check your connection, then try again.',
  proxy: 'Check HTTP_PROXY, HTTPS_PROXY and NO_PROXY.',
  timeout: 'Try again later, or with a longer time-out.',
  tls: "Tell the site's keeper. If your network signs its own certificates, name its root in NODE_EXTRA_CA_CERTS.",
  'tls-missing-intermediate': "Fetch the missing certificate from the address in the host's own, then look again.",
  'not-tls': 'Try it with http:// in front.',
  'malformed-http': 'Open it in a browser to compare: some bot filters send malformed headers on purpose.',
  'bad-encoding': TRY_LATER,
  'private-address': 'If you mean a host on your own network, type its address or allow private addresses for it.',
  'redirect-loop': 'Open it in a browser, and investigate the address where it ends up.',
  'bad-redirect': 'Such a redirect is never followed. Try an inner page of the site.',
  'http-status': TRY_LATER,
  limit: 'Look again with a larger limit.',
  cancelled: 'Investigate it again when you are ready.',
};

function describeFound(probe: Probe, { addressesAre }: Recognition): string {
  const { count, offsite = [], truncated } = probe;
  if (!offsite.length) return describeCount(probe, addressesAre);
  if (count) return `${describeCount(probe, addressesAre)}, and ${plural(offsite.length, 'file')} on other hosts`;
  return `${describeCount({ count: offsite.length, truncated }, 'documents')}, all on other hosts`;
}

function adviceOn(probe: Probe | null, warnings: Warning[]): string {
  if (probe && probe.check.state !== 'pending' && !recordsIn(probe)) {
    if (probe.stoppedBy === 'crawl-delay') return 'Nothing could be read in the time allowed. Take a patient look.';
    if (probe.stoppedBy === 'blocked') return "A bot wall stops the walk. Ask the site's keeper to let Leadline in.";
    return `There is nothing to promote${probe.truncated ? ' yet: see why the walk stopped' : ': it lists nothing'}.`;
  }
  return warnings.some(({ serious }) => serious)
    ? 'Read the warnings before you accept it: the addresses may not be what they seem.'
    : 'Check the evidence, then accept it and promote it to a Source.';
}

/** A site's own list of pages holds none of the documents on them, which are most often what is wanted. */
function adviceOnRecords(probed: Recognition, recognitions: Recognition[]): string {
  const records = recognitions.find(
    ({ addressesAre, verdict }) => addressesAre === 'documents' && verdict === 'collectable',
  );
  if (probed.addressesAre !== 'pages' || !records) return '';
  return ` It lists pages only. For the documents at ${new URL(records.scope).pathname.slice(0, 200)}, take the runner-up ${keyOf(records)}.`;
}

const closure = (warnings: Warning[]): string =>
  warnings.some(({ code, message }) => code === 'closed' && /not be read/.test(message))
    ? 'robots.txt cannot be read, which forbids everything.'
    : 'robots.txt forbids collecting it.';

function recognised(top: Recognition, { recognitions, probe, warnings }: Findings): Conclusion {
  const probed = recognitions.find((each) => probe && keyOf(each) === keyOf(probe)) ?? top;
  if (isClosed({ warnings })) {
    const summary = `Recognised as ${probed.keyed.name}, and closed: ${closure(warnings)}`;
    return { outcome: 'recognised', summary, next: ASK_FOR_LEAVE };
  }
  const where = top.place ? ` at ${new URL(top.place).pathname.slice(0, 200)}` : '';
  const doubt = top.warnings.some(isUnconfirmed) ? ', unconfirmed' : '';
  const found = probe && probed === top ? `: ${describeFound(probe, top)}` : '';
  return {
    outcome: 'recognised',
    summary: `Recognised as ${top.keyed.name}${where}${doubt}${found}.`,
    next: adviceOn(probe, [...warnings, ...probed.warnings]) + adviceOnRecords(probed, recognitions),
  };
}

function outcomeOf(findings: Findings): Conclusion {
  const { failure, wall, recognitions, warnings } = findings;
  const [top] = recognitions;
  const elsewhere = findings.elsewhere ?? top?.target;
  if (wall) {
    const next = "Leadline never tries to pass one. Ask the site's keeper to let it in.";
    return { outcome: 'blocked', summary: `A bot wall (${wall}) answers in place of the site.`, next };
  }
  if (elsewhere) {
    const summary = `What you want is not served here, but at ${elsewhere.slice(0, 200)}`;
    return { outcome: 'wrong-address', summary, next: 'Investigate that crumb.' };
  }
  if (top?.verdict === 'refused') {
    const summary = `Recognised as a ${top.keyed.name}, and refused: it answers queries and has no set of addresses.`;
    return { outcome: 'refused', summary, next: 'There is nothing to collect. Ask its keeper for a bulk export.' };
  }
  if (top) return recognised(top, findings);
  if (failure) return { outcome: 'unreachable', summary: failure.message, next: ADVICE[failure.cause] };
  if (isClosed({ warnings })) {
    const summary = `No strategy recognises this page, and the host is closed: ${closure(warnings)}`;
    return { outcome: 'unrecognised', summary, next: ASK_FOR_LEAVE };
  }
  if (warnings.some(({ code }) => code === 'script-only')) {
    const summary = 'No strategy recognises this page, which is empty until a script fills it.';
    const next = 'Open it in a browser, and paste the address that its records come from, or follow a crumb.';
    return { outcome: 'unrecognised', summary, next };
  }
  const partly = warnings.some(({ code }) =>
    ['not-looked', 'unconfirmed', 'strategy-failed', 'seed-cut'].includes(code),
  );
  return {
    outcome: 'unrecognised',
    summary: `No strategy recognises this page${partly ? ', but not everything could be looked at' : ''}.`,
    next: 'Follow a crumb, paste an inner page, or survey the host.',
  };
}

/** The outcome, said plainly, and what to do next. */
export function conclude(findings: Omit<Findings, 'warnings'>, warnings: Warning[], retryAt?: Date): Conclusion {
  const { wall, probe } = findings;
  const conclusion = outcomeOf({ ...findings, warnings });
  if (!retryAt || wall || (probe && recordsIn(probe) && probe.stoppedBy !== 'rate-limited')) return conclusion;
  const wait = describeWait(retryAt.getTime() - Date.now());
  const time = retryAt.toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
  return {
    ...conclusion,
    next: `The host asked us to wait ${wait}. Look again after ${time}: nothing else will help.`,
  };
}
