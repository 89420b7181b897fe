import * as z from 'zod';

/** The dialog that the main process shows before a job starts. The renderer never names a path. */
export interface FileDialog {
  mode: 'save' | 'open' | 'folder';
  title: string;
  /** The file name to suggest. */
  name?: string;
  filters: { name: string; extensions: string[] }[];
}

/** One thing that the window may ask for. Its input is checked at run time; its result and progress travel as JSON. */
export interface Procedure<Input = unknown, Result = unknown, Progress = unknown, Dismissed = unknown> {
  lane: 'call' | 'job' | 'queue';
  input: z.ZodType<Input>;
  dialog?(input: Input): FileDialog;
  /** Only the types are real. */
  types?: { result: Result; progress: Progress; dismissed: Dismissed };
}

/** Answered within milliseconds, by the one worker that serves all calls. */
export const call = <Input>(input: z.ZodType<Input>) => ({
  gives: <Result = void>(): Procedure<Input, Result, never, never> => ({ lane: 'call', input }),
});

/** Runs in a worker of its own, reports progress, and can be cancelled. */
export const job = <Input>(input: z.ZodType<Input>) => ({
  gives: <Result = void, Progress = never>(): Procedure<Input, Result, Progress, never> => ({ lane: 'job', input }),
});

/** Served by the one worker that holds the queue of hosts. */
export const queued = <Input>(input: z.ZodType<Input>) => ({
  gives: <Result = void, Progress = never>(): Procedure<Input, Result, Progress, never> => ({ lane: 'queue', input }),
});

/** A job on a file that the operator picks. If they dismiss the dialog, it gives `null` and does not run. */
export const fileJob = <Input>(input: z.ZodType<Input>, dialog: (input: Input) => FileDialog) => ({
  gives: <Result, Progress = never>(): Procedure<Input, Result, Progress, null> => ({ lane: 'job', input, dialog }),
});

export const saveDialog = (title: string, name: string, extension: string): FileDialog => ({
  mode: 'save',
  title,
  name: `${name}.${extension}`,
  filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
});

export const folderDialog = (title: string): FileDialog => ({ mode: 'folder', title, filters: [] });

/** What an export gives: how many it wrote, and where. */
export interface Saved {
  count: number;
  path: string;
  /** What it left out, as sentences. */
  notes?: string[];
}

export type Area = Record<string, Procedure>;
export type InputOf<P extends Procedure> = z.output<P['input']>;
export type ResultOf<P extends Procedure> = NonNullable<P['types']>['result'];
export type ProgressOf<P extends Procedure> = NonNullable<P['types']>['progress'];
export type DismissedOf<P extends Procedure> = NonNullable<P['types']>['dismissed'];
