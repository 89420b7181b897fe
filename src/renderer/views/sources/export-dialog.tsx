import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Carriage, SourceFormat } from '../../../shared/model/source.ts';
import { describeShare, formatNumber } from '../../../shared/wording/format.ts';
import { describeOmission } from '../../../shared/wording/sources.ts';
import { api, useAnswer } from '../../api.ts';
import { describeSaved } from '../../parts/export-menu.tsx';
import { attempt, Badge, Dialog, DialogButtons, Field, SiteText, toast } from '../../ui/index.ts';
import './export-dialog.css';

const IDS_NAMED = 4;

const FORMATS: [SourceFormat, title: string, about: string][] = [
  ['json', 'JSON', 'Everything, with your notes and corrections, to import again.'],
  ['csv', 'CSV', 'A row for each Source, for a spreadsheet.'],
  ['toml', 'Centinel', 'On for each site whose sitemap lists its pages of records.'],
  ['browsertrix', 'Browsertrix', 'The pages of records as seeds, scoped to their files.'],
  ['civic-scraper', 'civic-scraper', 'For its --urls-file: only the rows that it can run.'],
  ['sitemap', 'Sitemaps', 'A folder with a sitemap of each Source’s files.'],
  ['jsonl', 'JSON Lines', 'Every file, with its date, body and kind.'],
  ['urls', 'URL list', 'Each start page. To download records, use Keep files in Records.'],
];

function Count({ carriage }: { carriage: Carriage | undefined }) {
  if (!carriage) return <span />;
  const { carried, total } = carriage;
  return (
    <Badge tone={carried && carried < total ? 'warn' : 'plain'}>
      {carried ? describeShare(carried, total, 'Source') : 'No Source'}
    </Badge>
  );
}

export interface ExportSubject {
  total: number;
  marked: string[];
  /** Those that pass the filter. */
  shown: string[];
  current: string | undefined;
}

export function ExportDialog({ total, marked, shown, current, onClose }: ExportSubject & { onClose: () => void }) {
  const choices = [
    { title: `The ${formatNumber(marked.length)} marked`, ids: marked },
    { title: `The ${formatNumber(shown.length)} that pass the filter`, ids: shown.length < total ? shown : [] },
    { title: total === 1 ? 'The only Source' : `All ${formatNumber(total)} Sources`, ids: undefined },
    { title: `Only ${current}`, ids: current && total > 1 ? [current] : [] },
  ].filter((each) => each.ids?.length !== 0);
  const [choice, setChoice] = useState(0);
  const [format, setFormat] = useState<SourceFormat>('json');
  const ids = choices[choice]?.ids;
  const { data: carriages } = useAnswer(() => api.sources.carriage(ids), choice);
  const chosen = carriages?.[format];
  const save = async (): Promise<void> => {
    onClose();
    const saved = await api.sources.export({ format, ids });
    if (saved) toast(describeSaved(saved, ['Source', 'Sources']));
  };
  const actions = <DialogButtons verb="Save…" onCancel={onClose} disabled={chosen?.carried === 0} focus="submit" />;
  return (
    <Dialog title="Export Sources" onClose={onClose} onSubmit={() => void attempt(save)} actions={actions}>
      <div className="stack">
        <Field label="Which">
          <select value={choice} onChange={({ target }) => setChoice(Number(target.value))}>
            {choices.map(({ title }, index) => (
              <option key={title} value={index}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        <fieldset className="stack" aria-label="Format">
          {FORMATS.map(([value, title, about]) => (
            <label key={value} className="export-format">
              <input type="radio" name="format" checked={value === format} onChange={() => setFormat(value)} />
              <strong>{title}</strong>
              <Count carriage={carriages?.[value]} />
              <span className="muted small">{about}</span>
            </label>
          ))}
        </fieldset>
        <div className="export-omissions stack tight small" role="status">
          {chosen?.omissions.map((omission) => (
            <p key={omission.why}>
              <TriangleAlert data-tone="warn" />
              <SiteText>{describeOmission(omission, IDS_NAMED)}</SiteText>
            </p>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
