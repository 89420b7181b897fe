import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { app, type BrowserWindow, clipboard, dialog, nativeTheme, shell } from 'electron';
import * as z from 'zod';
import type { FileDialog, InputOf, Procedure, ResultOf } from '../../shared/contract/define.ts';
import type { Contract } from '../../shared/contract/index.ts';
import { type Answer, type Ask, toJson } from '../../shared/contract/messages.ts';
import { Refusal } from '../../shared/model/refusal.ts';
import type { Settings } from '../../shared/model/settings.ts';
import { notify, type Server } from './ipc.ts';
import { Preference } from './preferences.ts';
// oxlint-disable-next-line import/default -- the build makes a factory of this module
import startWorker from './workers/worker.ts?nodeWorker';
import { Workshop } from './workers/workshop.ts';

type Desktop = Contract['desktop'];
type DesktopHandlers = {
  [Name in keyof Desktop]: (input: InputOf<Desktop[Name]>) => ResultOf<Desktop[Name]> | Promise<void>;
};

/** Passes each request to the workers of the store on show. It does only what needs Electron itself. */
export class Relay implements Server {
  readonly #window: BrowserWindow;
  readonly #settings: Preference<Settings>;
  /** From Electron 43, the open dialog no longer remembers its folder. */
  readonly #lastFolder = new Preference('last-folder', z.object({ path: z.string().optional() }));
  readonly #own: Workshop;
  #samples: Workshop | undefined;

  readonly #desktop: DesktopHandlers = {
    session: () => ({ storePath: this.#shown.storePath, samples: !!this.#samples, settings: this.#settings.value }),
    saveSettings: (settings) => {
      nativeTheme.themeSource = settings.theme;
      return this.#settings.save(settings);
    },
    showSamples: async (shown) => {
      if (this.#own.hasJobs) throw new Refusal('A job is still running. Let it finish, or cancel it, first.');
      await this.#closeSamples();
      if (shown) this.#samples = this.#open(join(await mkdtemp(join(tmpdir(), 'leadline-samples-')), 'samples.sqlite'));
      this.#window.webContents.reload();
    },
    openLink: (url) => shell.openExternal(new URL(url).href),
    openKept: (input) => this.#openKept(input),
    copy: (text) => clipboard.writeText(text),
  };

  constructor(window: BrowserWindow, storePath: string, settings: Preference<Settings>) {
    this.#window = window;
    this.#settings = settings;
    this.#own = this.#open(storePath);
  }

  async answer(ask: Ask, procedure: Procedure): Promise<Answer> {
    if (ask.area === 'desktop') {
      const handler = this.#desktop[ask.name as keyof Desktop] as (input: unknown) => unknown;
      return { json: toJson(await handler(ask.input)) };
    }
    const path = procedure.dialog && (await this.#pickFile(procedure.dialog(ask.input)));
    if (procedure.dialog && !path) return { json: toJson(null) };
    return this.#shown.run({ ...ask, path, settings: this.#settings.value }, procedure.lane);
  }

  get hasJobs(): boolean {
    return this.#own.hasJobs;
  }

  cancel(id: string): void {
    this.#shown.cancel(id);
  }

  async close(): Promise<void> {
    await Promise.all([this.#own.close(), this.#closeSamples()]);
  }

  get #shown(): Workshop {
    return this.#samples ?? this.#own;
  }

  #open(storePath: string): Workshop {
    const workshop: Workshop = new Workshop(
      storePath,
      (workerData) => startWorker({ workerData, transferList: [workerData.commons] }),
      (notice) => workshop === this.#shown && notify(this.#window, notice),
    );
    // The store opens while the page loads. If it is refused, the page hears so when it asks for itself.
    const open = { id: 'open', area: 'triage', name: 'open', input: undefined, settings: this.#settings.value };
    void workshop.run(open, 'call');
    return workshop;
  }

  async #openKept(input: InputOf<Desktop['openKept']>): Promise<void> {
    const ask = { id: crypto.randomUUID(), area: 'kept', name: 'locate', input, settings: this.#settings.value };
    const answer = await this.#shown.run(ask, 'call');
    if ('error' in answer) throw new Refusal(answer.error);
    const { place, openable }: ResultOf<Contract['kept']['locate']> = JSON.parse(answer.json);
    if (!openable || (await shell.openPath(place))) shell.showItemInFolder(place);
  }

  async #closeSamples(): Promise<void> {
    const samples = this.#samples;
    if (!samples) return;
    await samples.close();
    this.#samples = undefined;
    await rm(dirname(samples.storePath), { recursive: true, force: true });
  }

  async #pickFile({ mode, title, name = '', filters }: FileDialog): Promise<string | undefined> {
    if (mode !== 'save') {
      const {
        filePaths: [path],
      } = await dialog.showOpenDialog(this.#window, {
        title,
        filters,
        defaultPath: this.#lastFolder.value.path,
        properties: mode === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
      });
      // A folder that cannot be remembered must not keep the file from opening.
      if (path) await this.#lastFolder.save({ path: dirname(path) }).catch(() => {});
      return path;
    }
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window, {
      title,
      filters,
      defaultPath: join(app.getPath('documents'), name.replace(/[^\w.-]+/g, '-')),
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    return canceled ? undefined : filePath;
  }
}
