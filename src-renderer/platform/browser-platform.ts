import { LoginType } from '@shared/enums/roles';
import { download } from './browser-files';
import type { Platform } from './platform';

const LOGIN_TYPE_KEY = 'hiyori.loginType';

// Families load this file too, and need nothing of that one.
const output = (): Promise<Pick<Platform, 'print' | 'chooseFolder' | 'choosePrinter'>> =>
  import('./browser-output');

export const browserPlatform: Platform = {
  rememberedLoginType() {
    const stored = localStorage.getItem(LOGIN_TYPE_KEY);
    return Promise.resolve(LoginType.options.find(({ value }) => value === stored)?.value ?? null);
  },

  rememberLoginType(type) {
    localStorage.setItem(LOGIN_TYPE_KEY, type);
    return Promise.resolve();
  },

  save: download,
  print: async (pdf) => (await output()).print(pdf),
  chooseFolder: async () => (await output()).chooseFolder(),
  choosePrinter: async (subject) => (await output()).choosePrinter(subject),
  printsUnattended: false,

  copy: async (text) => navigator.clipboard.writeText(text),

  notify(title, body) {
    if (document.hidden && 'Notification' in window && Notification.permission === 'granted')
      new Notification(title, { body });
  },

  server: () => null,
  shortcuts: [],
};
