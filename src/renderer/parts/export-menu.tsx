import { Download } from 'lucide-react';
import type { Saved } from '../../shared/contract/define.ts';
import type { ChangeFormat } from '../../shared/model/changes.ts';
import { plural } from '../../shared/wording/format.ts';
import { Button, Menu, toast } from '../ui/index.ts';

const TITLES: Record<ChangeFormat, string> = {
  csv: 'CSV',
  jsonl: 'JSON Lines',
  urls: 'URL list',
  atom: 'Atom feed',
  html: 'Digest to mail (HTML)',
};

export function describeSaved({ count, path, notes = [] }: Saved, unit: [string, string], caveat?: string): string {
  const more = [caveat ?? [], notes].flat().join(' ');
  return `Exported ${plural(count, ...unit)} to ${path}${more && `. ${more}`}`;
}

interface ExportMenuProps<Format> {
  label: string;
  formats: readonly Format[];
  save: (format: Format) => Promise<Saved | null>;
  /** What it counts, as one and as many. */
  unit?: [string, string] | ((format: Format) => [string, string]);
  /** Said once the file is written. */
  caveat?: string;
}

/** Saves a list of records in one of its formats. */
export function ExportMenu<Format extends ChangeFormat>({
  label,
  formats,
  save,
  unit = ['address', 'addresses'],
  caveat,
}: ExportMenuProps<Format>) {
  const items = formats.map((format) => ({
    title: TITLES[format],
    async run() {
      const saved = await save(format);
      if (saved) toast(describeSaved(saved, Array.isArray(unit) ? unit : unit(format), caveat));
    },
  }));
  return (
    <Menu items={items}>
      <Button icon={Download}>{label}</Button>
    </Menu>
  );
}
