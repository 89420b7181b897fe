import { useEffect, useRef, useState } from 'react';
import type { DismissedOf, InputOf, Procedure, ProgressOf, ResultOf } from '../shared/contract/define.ts';
import type { Contract } from '../shared/contract/index.ts';
import type { Bridge, Events } from '../shared/contract/messages.ts';
import { messageOf } from '../shared/wording/format.ts';

interface JobOptions<Progress> {
  /** Asks the job to stop. It still answers, with what it has. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

type Method<P> = P extends Procedure
  ? (
      ...args: undefined extends InputOf<P>
        ? [input?: InputOf<P>, options?: JobOptions<ProgressOf<P>>]
        : [input: InputOf<P>, options?: JobOptions<ProgressOf<P>>]
    ) => Promise<ResultOf<P> | DismissedOf<P>>
  : never;
type Api = { [Area in keyof Contract]: { [Name in keyof Contract[Area]]: Method<Contract[Area][Name]> } };

const { leadline: bridge } = window as unknown as { leadline: Bridge };
const notices = new EventTarget();

bridge.listen((notice) => {
  const name = 'event' in notice ? notice.event : notice.progressOf;
  notices.dispatchEvent(new CustomEvent(name, { detail: JSON.parse(notice.json) }));
});

function listen<T>(name: string, listener: (payload: T) => void): () => void {
  const relay = (event: Event): void => listener((event as CustomEvent<T>).detail);
  notices.addEventListener(name, relay);
  return () => notices.removeEventListener(name, relay);
}

/** Hears an event until the function that it returns is called. */
export const on = <Name extends keyof Events>(event: Name, listener: (payload: Events[Name]) => void): (() => void) =>
  listen(event, listener);

async function ask(area: string, name: string, input: unknown, options: JobOptions<unknown> = {}): Promise<unknown> {
  const id = crypto.randomUUID();
  const cancel = (): void => bridge.cancel(id);
  const stopListening = listen(id, (progress) => options.onProgress?.(progress));
  options.signal?.addEventListener('abort', cancel);
  const answer = await bridge.ask({ id, area, name, input });
  options.signal?.removeEventListener('abort', cancel);
  stopListening();
  if ('error' in answer) throw new Error(answer.error);
  return JSON.parse(answer.json);
}

const byName = (make: (name: string) => unknown): object => new Proxy({}, { get: (_, name: string) => make(name) });

/** The contract as functions: `api.area.name(input)`. Only its types are imported, so the page carries no schema. */
export const api = byName((area) => byName((name) => ask.bind(null, area, name))) as Api;

/** Runs `work` one at a time. Asking while it runs gives one more run afterwards, however often it is asked. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let current: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  const start = (): Promise<void> => {
    next = undefined;
    current = work();
    return current;
  };
  return () => (next ??= current.then(start, start));
}

export interface Query<T> {
  /** Undefined until the first answer for this key. */
  data?: T;
  error?: string;
}

function useLoaded<T>(load: () => Promise<T>, key: unknown, followsStore: boolean): Query<T> {
  const name = JSON.stringify(key);
  const [state, setState] = useState<Query<T> & { name: string }>();
  useEffect(() => {
    let wanted = true;
    const refresh = coalesced(async () => {
      const query = await load().then(
        (data) => ({ data }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      if (wanted) setState({ ...query, name });
    });
    void refresh();
    const stop = on('storeChanged', () => followsStore && void refresh());
    return () => {
      wanted = false;
      stop();
    };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the key stands for all that `load` reads
  }, [name]);
  return state?.name === name ? state : {};
}

/** Loads for each new `key`, and again whenever the store changes. */
export const useQuery = <T>(load: () => Promise<T>, key: unknown = null): Query<T> => useLoaded(load, key, true);

/** Loads once for each `key`. */
export const useAnswer = <T>(load: () => Promise<T>, key: unknown = null): Query<T> => useLoaded(load, key, false);

/**
 * Loads for each new `key`. The last answer stays until the next is in, and one is asked for at a time, so that fast
 * typing skips searches and nothing flickers. With no `key`, it waits.
 */
export function useLatest<T>(load: () => Promise<T>, key: unknown): { data?: T; error?: string; stale: boolean } {
  const name = JSON.stringify(key);
  const [answer, setAnswer] = useState<{ name: string; data?: T; error?: string }>();
  const line = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = !!name;
    line.current = line.current.then(async () => {
      if (!isWanted) return;
      try {
        setAnswer({ name, data: await load() });
      } catch (error) {
        setAnswer({ name, error: messageOf(error) });
      }
    });
    return () => {
      isWanted = false;
    };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the key stands for all that `load` reads
  }, [name]);
  return { ...answer, stale: !name || answer?.name !== name };
}
