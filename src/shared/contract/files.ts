import * as z from 'zod';
import { fileJob, nothing, rowId } from './define.ts';

const LIST_FILTERS = [
  { name: 'Host lists', extensions: ['txt', 'csv', 'tsv', 'xlsx', 'md'] },
  { name: 'All files', extensions: ['*'] },
];

export const files = {
  openList: fileJob(nothing, () => ({ mode: 'open', title: 'Open a host list', filters: LIST_FILTERS })).gives<{
    name: string;
    base64: string;
  }>(),
  /** Gives the path that it wrote. */
  saveReport: fileJob(z.object({ seedId: rowId, name: z.string(), format: z.enum(['html', 'har']) }), (input) => ({
    mode: 'save',
    title: input.format === 'html' ? 'Save the report' : 'Save the requests',
    name: `${input.name}.${input.format}`,
    filters: [{ name: input.format.toUpperCase(), extensions: [input.format] }],
  })).gives<string>(),
};
