import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen } from 'electron';
import * as z from 'zod';
import icon from '../../../build/icons/256x256.png?asset';
import type { Preference } from './preferences.ts';
import { APP_ORIGIN } from './protocol.ts';

export const Placement = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }).optional(),
  maximized: z.boolean().default(false),
  zoom: z.number().min(0.25).max(5).default(1),
});
type Placement = z.infer<typeof Placement>;

/** The remembered place, unless the screen that it was on has gone. */
function boundsFor({ bounds }: Placement): Partial<Electron.Rectangle> {
  const { x, y, width, height } = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea;
  const size = { width: Math.min(bounds?.width ?? 1440, width), height: Math.min(bounds?.height ?? 900, height) };
  const onScreen =
    bounds && bounds.x + bounds.width > x && bounds.x < x + width && bounds.y >= y && bounds.y < y + height;
  return onScreen ? { ...bounds, ...size } : size;
}

export function openWindow(outFolder: string, placement: Preference<Placement>): BrowserWindow {
  const window = new BrowserWindow({
    ...boundsFor(placement.value),
    minWidth: 640,
    minHeight: 400,
    title: 'Leadline',
    icon,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#12161b' : '#ffffff',
    webPreferences: {
      preload: join(outFolder, 'preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      webgl: false,
      zoomFactor: placement.value.zoom,
    },
  });
  if (placement.value.maximized) window.maximize();
  window.on('close', () => {
    const zoom = window.webContents.getZoomFactor();
    placement.save({ bounds: window.getNormalBounds(), maximized: window.isMaximized(), zoom }).catch(console.error);
  });
  // All that matters is in the store, so a page that crashed need only be loaded again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.webContents.reload();
  });
  void window.loadURL(`${APP_ORIGIN}/index.html`);
  return window;
}
