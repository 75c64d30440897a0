import { DESKTOP_SHORTCUTS } from '@shared/protocol/desktop-shortcuts';
import type { Delivery } from '@shared/protocol/delivery';
import type { Printer } from '@shared/protocol/ipc';
import type { Platform } from '../platform/platform';
import { toast } from '../ui/toast';
import { bridge, desktopState, loadState, SERVER_SCREEN } from './bridge';
import { askForPrinter } from './printer-dialog';

const MODIFIER = navigator.userAgent.includes('Macintosh') ? '⌘' : 'Ctrl';

async function contentsOf(file: File): Promise<{ name: string; bytes: Uint8Array }> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

async function printOn({ name }: Printer, pdf: File): Promise<Delivery> {
  return bridge.printPdf({ ...(await contentsOf(pdf)), printer: name });
}

export const desktopPlatform: Platform = {
  rememberedLoginType: async () => (await loadState()).loginType,

  async rememberLoginType(type) {
    const promised = desktopState().remembersLogin;
    await bridge.rememberLoginType(type);
    // A keychain that can be read may still refuse a write, after the login screen has said nothing.
    if (!(await loadState()).remembersLogin && promised)
      toast('ログインを記憶できませんでした。次の起動時に、もう一度ログインしてください。', 'warning');
  },

  async save(file) {
    const { result, problem } = await bridge.saveFile(await contentsOf(file));
    if (problem !== null) toast(problem, 'error');
    return result === 'done';
  },

  async print(pdf) {
    const printer = await askForPrinter(pdf.name, async (chosen) => (await printOn(chosen, pdf)).problem);
    if (printer) toast(`プリンター「${printer.label}」へ送りました。`);
  },

  async chooseFolder() {
    const name = await bridge.chooseFolder();
    return name === null ? null : { name, send: async (file) => bridge.saveInFolder(await contentsOf(file)) };
  },

  async choosePrinter(subject) {
    const printer = await askForPrinter(subject);
    return printer && { name: printer.label, send: (pdf) => printOn(printer, pdf) };
  },
  printsUnattended: true,

  // The page's own clipboard needs a permission, and it has none.
  copy: (text) => bridge.copyText(text),

  notify: (title, body) => void bridge.notify({ title, body }).catch(console.error),

  server() {
    const { server, remembersLogin } = desktopState();
    return server === null ? null : { address: server, settingsPath: SERVER_SCREEN, remembersLogin };
  },

  shortcuts: [
    {
      title: 'ウィンドウ',
      shortcuts: Object.values(DESKTOP_SHORTCUTS).map(({ accelerator, label }) => [
        accelerator.replace('CmdOrCtrl', MODIFIER).replace('Plus', '＋').replace('+-', '+－'),
        label,
      ]),
    },
  ],
};
