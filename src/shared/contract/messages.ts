/** What the window is told without asking. */
export interface Events {
  /** Someone wrote to the store: this window, one of its jobs, or the CLI. */
  storeChanged: null;
  /** A native menu item was chosen. */
  command: string;
  notice: string;
}

export interface Ask {
  /** Unique among the page's requests. */
  id: string;
  area: string;
  name: string;
  input: unknown;
}

/** Payloads stay JSON text from worker to window, so that relaying a large one costs the main process one copy. */
export type Answer = { json: string } | { error: string };
export type Notice = { event: keyof Events; json: string } | { progressOf: string; json: string };

export const CHANNELS = { ask: 'leadline:ask', cancel: 'leadline:cancel', notice: 'leadline:notice' } as const;

/** All that the preload script gives the page. */
export interface Bridge {
  ask(ask: Ask): Promise<Answer>;
  cancel(id: string): void;
  listen(listener: (notice: Notice) => void): void;
}

export const toJson = (value: unknown): string => JSON.stringify(value ?? null);
