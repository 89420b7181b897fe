import { app, type BrowserWindow, clipboard, Menu, type MenuItemConstructorOptions } from 'electron';

/** The native menu. Its own items name commands of the page, which does the work. */
export function installMenu(run: (command: string) => void): void {
  const isMac = process.platform === 'darwin';
  const line = { type: 'separator' } as const;
  // The page handles the keys. Here they are only shown, so that a bare letter still types in a text field.
  const item = (label: string, id: string, accelerator?: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator: isMac && !accelerator?.includes('Cmd') ? undefined : accelerator,
    registerAccelerator: false,
    click: () => run(id),
  });
  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        item('Add Hosts', 'add-hosts', 'N'),
        item('Open a Host List…', 'open-list', 'CmdOrCtrl+O'),
        line,
        item('Save Report as HTML…', 'save-html'),
        item('Save Requests as HAR…', 'save-har'),
        line,
        item('Import Sources…', 'import-sources'),
        item('Export Sources…', 'export-sources'),
        line,
        item('Settings…', 'settings', 'CmdOrCtrl+,'),
        line,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: 'H&ost',
      submenu: [
        item('Next Host', 'next-host', 'J'),
        item('Previous Host', 'previous-host', 'K'),
        line,
        item('Accept', 'accept', 'A'),
        item('Reject', 'reject', 'R'),
        item('Promote…', 'promote', 'P'),
        item('Accept, Promote and Go On', 'promote-next', 'Y'),
        item('Undo the Last Decision', 'undo', 'U'),
        line,
        item('Investigate the First Crumb', 'follow-crumb', 'C'),
        item('Look Further', 'look-further', 'L'),
        item('Survey…', 'survey', 'S'),
        item('Investigate Again', 'again'),
        item('Retry Failed Hosts', 'retry-failed'),
      ],
    },
    {
      label: '&View',
      submenu: [
        item('Triage', 'show-triage', 'CmdOrCtrl+1'),
        item('Crumbs', 'show-crumbs', 'CmdOrCtrl+2'),
        item('Surveys', 'show-surveys', 'CmdOrCtrl+3'),
        line,
        item('Sources', 'show-sources', 'CmdOrCtrl+4'),
        item('Changes', 'show-changes', 'CmdOrCtrl+5'),
        item('Records', 'show-records', 'CmdOrCtrl+6'),
        item('Coverage', 'show-coverage', 'CmdOrCtrl+7'),
        line,
        item('Strategies', 'show-strategies', 'CmdOrCtrl+8'),
        line,
        item('Command Palette…', 'palette', 'CmdOrCtrl+K'),
        line,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        ...(app.isPackaged ? [] : [line, { role: 'toggleDevTools' } as const]),
      ],
    },
    {
      role: 'help',
      submenu: [
        item('Keyboard Shortcuts', 'keys', '?'),
        item('Try Ten Sample Hosts', 'samples'),
        line,
        { role: 'about' },
      ],
    },
  ];
  if (isMac) template.splice(-1, 0, { role: 'windowMenu' });
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...template] : template));
}

/** Electron has no context menu of its own. */
export function installContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { linkURL, isEditable, selectionText }) => {
    let roles: MenuItemConstructorOptions['role'][] = selectionText ? ['copy'] : [];
    if (isEditable) roles = ['cut', 'copy', 'paste', 'selectAll'];
    const items: MenuItemConstructorOptions[] = roles.map((role) => ({ role }));
    if (linkURL) items.push({ label: 'Copy Address', click: () => void clipboard.writeText(linkURL) });
    if (items.length) Menu.buildFromTemplate(items).popup({ window });
  });
}
