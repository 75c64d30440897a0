import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, CallName, Calls, Command, CommandChannel } from '@shared/protocol/ipc';

const COMMANDS: CommandChannel = 'command';

function relay<Name extends CallName>(name: Name): Calls[Name] {
  return (input?: unknown) => ipcRenderer.invoke(name, input);
}

const bridge: Bridge = {
  getState: relay('getState'),
  changeServer: relay('changeServer'),
  rememberLoginType: relay('rememberLoginType'),
  checkForUpdate: relay('checkForUpdate'),
  restartToUpdate: relay('restartToUpdate'),
  saveFile: relay('saveFile'),
  chooseFolder: relay('chooseFolder'),
  saveInFolder: relay('saveInFolder'),
  listPrinters: relay('listPrinters'),
  printPdf: relay('printPdf'),
  copyText: relay('copyText'),
  notify: relay('notify'),
  onCommand(listener) {
    // The event stays here, because it would hand the page `ipcRenderer` itself.
    ipcRenderer.on(COMMANDS, (_event, command: Command) => listener(command));
  },
};

contextBridge.exposeInMainWorld('hiyori', bridge);
