import { LoginType } from '@shared/enums/roles';
import type { Platform } from './platform';

const LOGIN_TYPE_KEY = 'hiyori.loginType';
// Long enough for a save or print dialog, which gives no sign when it has read the file.
const FILE_LIFETIME_MS = 10 * 60_000;

function urlFor(file: File): string {
  const url = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(url), FILE_LIFETIME_MS);
  return url;
}

export const browserPlatform: Platform = {
  rememberedLoginType() {
    const stored = localStorage.getItem(LOGIN_TYPE_KEY);
    return Promise.resolve(LoginType.options.find(({ value }) => value === stored)?.value ?? null);
  },

  rememberLoginType(type) {
    localStorage.setItem(LOGIN_TYPE_KEY, type);
    return Promise.resolve();
  },

  save(file) {
    Object.assign(document.createElement('a'), { href: urlFor(file), download: file.name }).click();
    return Promise.resolve();
  },

  print(pdf) {
    const frame = Object.assign(document.createElement('iframe'), { src: urlFor(pdf), hidden: true });
    frame.addEventListener('load', () => frame.contentWindow?.print());
    document.body.append(frame);
    setTimeout(() => frame.remove(), FILE_LIFETIME_MS);
    return Promise.resolve();
  },

  copy: async (text) => navigator.clipboard.writeText(text),

  notify(title, body) {
    if (document.hidden && 'Notification' in window && Notification.permission === 'granted')
      new Notification(title, { body });
  },

  server: () => null,
  shortcuts: [],
};
