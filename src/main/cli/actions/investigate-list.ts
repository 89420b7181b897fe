import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import type { HostList } from '../../../shared/model/host-list.ts';
import { Refusal } from '../../../shared/model/refusal.ts';
import { formatNumber, inert, messageOf, plural } from '../../../shared/wording/format.ts';
import { listBytes, readHostList } from '../../intake/host-list.ts';
import { print, printJson, say, shellWord, table } from '../terminal.ts';
import { type InvestigateFlags, investigateHosts, withoutRepeats } from './investigate-hosts.ts';

async function readList(file: string, { column, encoding }: InvestigateFlags, command: Command): Promise<HostList> {
  const name = file === '-' ? 'the standard input' : file;
  const reading = await listBytes(file === '-' ? process.stdin : createReadStream(file))
    .then((bytes) => readHostList(bytes, column, encoding))
    .catch((error: unknown) => command.error(`error: cannot read ${inert(`${name}: ${messageOf(error)}`)}`));
  if ('columns' in reading) {
    const choices = reading.columns.map(({ name, count, examples }) => [
      `  --column ${shellWord(name)}`,
      plural(count, 'host'),
      examples.join(', ').slice(0, 100),
    ]);
    command.error(
      [`error: more than one column of ${inert(name)} could hold the hosts. Choose one:`, ...table(choices)].join('\n'),
    );
  }
  const { hosts, skipped, skippedCount } = reading;
  const where = reading.column === undefined ? name : `column "${reading.column}" of ${name}`;
  say(
    inert(
      `${plural(hosts.length, 'host')} in ${where}${skippedCount ? `; skipped ${formatNumber(skippedCount)}:` : '.'}`,
    ),
  );
  for (const { row, text, reason } of skipped) say(inert(`  row ${row}: "${text}": ${reason}`));
  if (skippedCount > skipped.length) say(`  and ${formatNumber(skippedCount - skipped.length)} more`);
  return reading;
}

export async function investigateList(file: string, typed: string[], options: InvestigateFlags, command: Command) {
  const list = await readList(file, options, command);
  const hosts = typed.length ? withoutRepeats([...typed, ...list.hosts]) : list.hosts;
  if (!hosts.length) throw new Refusal('There is no host to investigate.');
  if (options.dryRun) return options.json ? printJson({ ...list, hosts }) : print(hosts.map(inert));
  return investigateHosts(hosts, options, command, {
    list: { entries: list.entries, file: file === '-' ? undefined : basename(file) },
  });
}
