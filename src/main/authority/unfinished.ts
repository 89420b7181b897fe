const EDGE_BYTES = 1024;
const CONTAINER_TAG = /<(\/?)(pre|table|ul|ol|dl|div|main)[\s>]/gi;

/** `sure` where no author would end a body so; `maybe` where a careless one might. */
type Suspicion = 'sure' | 'maybe' | undefined;

interface Received {
  status: number;
  headers: Record<string, string>;
  bytes: Uint8Array;
  cut: boolean;
}

function leavesContainerOpen(text: string): boolean {
  const open = new Map<string, number>();
  for (const [, closes, written = ''] of text.matchAll(CONTAINER_TAG)) {
    const name = written.toLowerCase();
    open.set(name, (open.get(name) ?? 0) + (closes ? -1 : 1));
  }
  return open.values().some((count) => count > 0);
}

function doubtHtml(text: string, endedByClosing: boolean): Suspicion {
  if (/<\/(?:body|html)\s*>/i.test(text)) return undefined;
  if (/^<(?:[a-z/!][^>]*)?$/i.test(text.slice(text.lastIndexOf('<')))) return 'sure';
  // A fragment that its server has rounded off owes no end tags.
  if (!endedByClosing && !/<(?:!doctype|html|body)\b/i.test(text)) return undefined;
  if (leavesContainerOpen(text)) return 'sure';
  // An author who writes out the head ends the body too, and none stops at the first tags.
  return endedByClosing || /<head[\s>]|<(?:!doctype|html)[^<>]*>\s*$/i.test(text) ? 'maybe' : undefined;
}

/**
 * Whether a body that came with no length seems to stop short. The transport cannot tell: a closed connection is a
 * fair end to one, and a proxy rounds off what its own source broke off.
 */
export function seemsUnfinished({ status, headers, bytes, cut }: Received): Suspicion {
  if (status !== 200 || cut || headers['content-length']) return undefined;
  const type = headers['content-type'] ?? '';
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = body.toString('utf8', 0, EDGE_BYTES).trimStart();
  const end = body.toString('utf8', Math.max(body.length - EDGE_BYTES, 0)).trimEnd();
  const endedByClosing = !headers['transfer-encoding'];
  if (/^[[{]/.test(start)) return end.endsWith(start.startsWith('[') ? ']' : '}') ? undefined : 'maybe';
  if (!start.startsWith('<')) return endedByClosing && /^text\/|json|xml/.test(type) ? 'maybe' : undefined;
  if (/html/i.test(type)) return /<\/html>/i.test(end) ? undefined : doubtHtml(body.toString('latin1'), endedByClosing);
  const root = /<([a-z][\w:.-]*)/i.exec(start)?.[1];
  return end.includes(`</${root}>`) || (end.endsWith('/>') && !endedByClosing) ? undefined : 'maybe';
}
