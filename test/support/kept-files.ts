import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { html } from './site.ts';

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** A PDF that says `words`, with a validator that is honoured. */
export const servedPdf =
  (words) =>
  ({ headers }) => {
    const body = `%PDF-1.7\n${words}\n%%EOF`;
    const etag = `"${sha256(body).slice(0, 12)}"`;
    if (headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
    return { status: 200, headers: { etag, 'content-type': 'application/pdf', 'content-length': body.length }, body };
  };

/** A page of the council's papers. `links` is a table from addresses to their words. */
export const papersPage = (links) =>
  html(
    `<!doctype html><html lang="en-US"><title>Town Council</title><main><h1>Town Council Agendas and Minutes</h1><ul>${Object.entries(
      links,
    )
      .map(([href, words]) => `<li><a href="${href}">${String(words)}</a></li>`)
      .join('')}</ul></main></html>`,
  );

export function manifestOf(folder) {
  const path = join(folder, 'manifest.jsonl');
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Every file in the folder but the manifest and the lock, from its path to its text. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'manifest.jsonl' && entry.name !== 'lock')
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'latin1')]));
}
