import { contextBridge, ipcRenderer } from 'electron';
import { type Bridge, CHANNELS, type Notice } from '../../shared/contract/messages.ts';

const bridge: Bridge = {
  ask: (ask) => ipcRenderer.invoke(CHANNELS.ask, ask),
  cancel: (id) => ipcRenderer.send(CHANNELS.cancel, id),
  listen: (listener) => void ipcRenderer.on(CHANNELS.notice, (_event, notice: Notice) => listener(notice)),
};

contextBridge.exposeInMainWorld('leadline', bridge);
