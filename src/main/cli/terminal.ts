import { styleText } from 'node:util';
import { inert, jsonLine } from '../../shared/wording/format.ts';

export const EXIT = { failure: 1, usage: 2, incomplete: 3, stillFailing: 4 } as const;

const interruption = new AbortController();

/** Aborts at the first Ctrl-C, or when the reader of our output has gone. A second Ctrl-C ends the process. */
export function interrupted(): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM'])
    if (!process.listenerCount(name)) process.once(name, () => interruption.abort());
  return interruption.signal;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  interruption.abort();
  if (error.code === 'EPIPE') return;
  say(`leadline: cannot write the output: ${error.message}`);
  process.exit(EXIT.failure);
});

/** Writes results, and waits while the reader is behind. A site's text must be `inert` already. */
export function write(text: string | Uint8Array): Promise<void> {
  const { stdout } = process;
  // Many hosts may wait at once, and Node warns of more than ten listeners for 'drain'.
  return new Promise((done) => {
    if (!stdout.writable || stdout.write(text, () => done())) done();
  });
}

export const print = (lines: string[]): Promise<void> => write(lines.map((line) => `${line}\n`).join(''));

export const printJson = (value: unknown): Promise<void> => write(jsonLine(value));

/** A message beside the results. */
export function say(text: string): void {
  process.stderr.write(`${text.split('\n').map(inert).join('\n')}\n`);
}

/** Says what went wrong, while the command goes on. */
export function fault(message: string): void {
  say(`leadline: ${message}`);
  process.exitCode = EXIT.failure;
}

/** One line that each call replaces, where someone is watching. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r\u001b[K${text.slice(0, (stderr.columns || 80) - 1)}`);
}

export const flushed = (): Promise<unknown> =>
  Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));

/** Whether all the output was taken: a pipe that was closed early has lost some. */
export const reachedReader = (): Promise<boolean> =>
  new Promise((done) => process.stdout.write('', (error) => done(!error && !interruption.signal.aborted)));

export const paint = (style: Parameters<typeof styleText>[0], text: string): string => styleText(style, text);

/** One word for a POSIX shell, whatever it holds. */
export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${inert(text).replaceAll("'", "'\\''")}'`;

/** Text of at most `width` characters, for a table's cell. */
export const clipped = (text: string, width: number): string =>
  text.length <= width ? text : `${text.slice(0, width - 1).toWellFormed()}…`;

/** Rows as aligned columns of inert text. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(inert));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
