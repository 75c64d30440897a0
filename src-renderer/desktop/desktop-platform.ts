import { DESKTOP_SHORTCUTS } from '@shared/desktop-shortcuts';
import type { Calls } from '@shared/ipc';
import type { Platform } from '../platform/platform';
import { toast } from '../ui/toast';
import { bridge, desktopState, loadState, SERVER_SCREEN } from './bridge';

const MODIFIER = navigator.userAgent.includes('Macintosh') ? '⌘' : 'Ctrl';

/** False, with the reason shown, when it could not be done. */
async function handOver(file: File, call: Calls['saveFile' | 'printPdf']): Promise<boolean> {
  const { problem } = await call({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  if (problem !== null) toast(problem, 'error');
  return problem === null;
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
    await handOver(file, bridge.saveFile);
  },

  async print(pdf) {
    if (await handOver(pdf, bridge.printPdf))
      toast('PDFを別のアプリで開きました。そちらで印刷してください。', 'info');
  },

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
