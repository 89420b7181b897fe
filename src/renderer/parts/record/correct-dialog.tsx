import { useId, useState } from 'react';
import { create } from 'zustand';
import {
  type Correction,
  type CorrectionPreview,
  type CorrectionTarget,
  MAX_BODY_LENGTH,
  typedValue,
} from '../../../shared/model/corrections.ts';
import { RECORD_KINDS } from '../../../shared/model/record-kinds.ts';
import type { FoundRecord } from '../../../shared/model/record-query.ts';
import { describePreview, describeRefiling } from '../../../shared/wording/corrections.ts';
import { inert } from '../../../shared/wording/format.ts';
import { titleOf } from '../../../shared/wording/found.ts';
import { api, useAnswer, useLatest } from '../../api.ts';
import { inOrder } from '../../app/in-order.ts';
import { Dialog, DialogButtons, Field, Segmented, SiteText } from '../../ui/index.ts';
import { done } from '../undo.tsx';

const useCorrecting = create<{ record?: FoundRecord }>(() => ({}));

export const startCorrecting = (record: FoundRecord): void => useCorrecting.setState({ record });
const close = (): void => useCorrecting.setState({ record: undefined });

const TARGETS: { value: CorrectionTarget; title: string }[] = [
  { value: 'file', title: 'This file' },
  { value: 'page', title: 'All on its page' },
  { value: 'body', title: 'All of its body' },
  { value: 'pattern', title: 'An address pattern' },
];

const folderPatternOf = (url: string): string => `${URL.parse('.', url)?.pathname ?? '/'}*`;

function Preview({ data, error }: { data?: CorrectionPreview; error?: string }) {
  return (
    <section className="correction-preview" aria-label="Preview" tabIndex={0}>
      <p role="status" className={error ? 'field-problem' : 'muted small'}>
        {error ?? (data ? describePreview(data) : 'Set a field, or exclude, to see which records would change.')}
      </p>
      <ul className="small">
        {data?.examples.map((each) => (
          <li key={each.url}>
            <span className="muted figure">{each.was.date ?? '–'}</span>
            <SiteText className="clip">{titleOf(each)}</SiteText>
            <SiteText className="clip muted">{describeRefiling(each.was, each.now)}</SiteText>
          </li>
        ))}
      </ul>
    </section>
  );
}

function CorrectionForm({ record }: { record: FoundRecord }) {
  const { url, source, foundOn, body } = record;
  const [of, setOf] = useState<CorrectionTarget>('file');
  const [typed, setTyped] = useState({ pattern: folderPatternOf(url), date: '', body: '', kind: '' });
  const [excluded, setExcluded] = useState(false);
  const bodiesId = useId();
  const ofSource = { search: '', where: [{ field: 'source', text: source }] };
  const bodies = useAnswer(() => api.search.options({ list: 'records', query: ofSource, field: 'body' })).data;

  const matches = { file: url, page: foundOn, body, pattern: typed.pattern.trim() };
  const valueIn = (text: string): string | undefined => (text.trim() ? typedValue(text) : undefined);
  const setting = excluded
    ? { excluded }
    : { date: valueIn(typed.date), body: valueIn(typed.body), kind: valueIn(typed.kind) as Correction['kind'] };
  const match = matches[of];
  const correction =
    match && Object.values(setting).some((value) => value !== undefined) ? { of, match, ...setting } : undefined;
  const preview = useLatest(async () => correction && api.search.preview({ source, correction }), [correction]);
  const control = (name: keyof typeof typed) => ({
    value: typed[name],
    disabled: excluded && name !== 'pattern',
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });
  const submit = (): void => {
    // It stays open on a refusal, so that what was typed is not lost.
    void inOrder(async () => {
      if (!correction || useCorrecting.getState().record !== record) return;
      done(await api.search.correct({ source, correction }));
      close();
    });
  };
  const hint = (value?: string): string => (of === 'file' && value ? inert(value) : 'Leave as it is');
  const actions = <DialogButtons verb={excluded ? 'Exclude' : 'Correct'} disabled={!correction} onCancel={close} />;
  return (
    <Dialog
      title={`Correct “${inert(titleOf(record))}”`}
      size="wide"
      onClose={close}
      onSubmit={submit}
      actions={actions}
    >
      <Segmented
        label="Apply to"
        value={of}
        onChange={setOf}
        options={TARGETS.filter(({ value }) => value === 'pattern' || matches[value])}
      />
      {of === 'pattern' ? (
        <input aria-label="Address pattern, in which * is any text" className="mono" {...control('pattern')} />
      ) : (
        <SiteText className="clip mono correction-match">{match ?? ''}</SiteText>
      )}
      <div className="correction-fields">
        <Field label="Date">
          <input placeholder={hint(record.date ?? record.period)} {...control('date')} />
        </Field>
        <Field label="Body">
          <input
            data-autofocus
            list={bodiesId}
            maxLength={MAX_BODY_LENGTH}
            placeholder={hint(body)}
            {...control('body')}
          />
        </Field>
        <Field label="Kind">
          <select {...control('kind')}>
            <option value="">Leave as it is</option>
            {[...RECORD_KINDS, 'none'].map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </select>
        </Field>
        <datalist id={bodiesId}>{bodies?.map(({ text }) => text && <option key={text} value={text} />)}</datalist>
      </div>
      <p className="muted small">Type “none” to empty a field. To merge two bodies, give one the other's name.</p>
      <label className="choice">
        <input type="checkbox" checked={excluded} onChange={({ target }) => setExcluded(target.checked)} />
        Exclude from every list, count and change
      </label>
      <Preview data={preview.data} error={preview.error} />
    </Dialog>
  );
}

/** It keeps the record that it was opened on, whatever the list does meanwhile. */
export function CorrectDialog() {
  const { record } = useCorrecting();
  return record && <CorrectionForm key={record.id} record={record} />;
}
