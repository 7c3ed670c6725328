import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from '../../protocol/pages.ts';

const bridge: Bridge<unknown, unknown> = {
  send(message) {
    ipcRenderer.send('message', message);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
  listen(listener) {
    ipcRenderer.on('message', (_event, message: unknown) => {
      listener(message);
    });
    ipcRenderer.send('listening');
  },
};

contextBridge.exposeInMainWorld('jarvis', bridge);
