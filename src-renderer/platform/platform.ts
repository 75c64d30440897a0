import { present } from '@shared/collections';
import type { LoginType } from '@shared/enums/roles';

export interface ShortcutGroup {
  title: string;
  shortcuts: [keys: string, action: string][];
}

interface ChosenServer {
  address: string;
  /** The screen that changes it. */
  settingsPath: string;
  remembersLogin: boolean;
}

/** All that differs between the browser and the desktop app. No screen asks which it is in. */
export interface Platform {
  rememberedLoginType: () => Promise<LoginType | null>;
  rememberLoginType: (type: LoginType) => Promise<void>;
  save: (file: File) => Promise<void>;
  print: (pdf: File) => Promise<void>;
  /** Rejects where there is no clipboard. */
  copy: (text: string) => Promise<void>;
  /** Tells someone who is looking at another window. */
  notify: (title: string, body: string) => void;
  /** Null where the pages come from the server itself, so that there is none to choose. */
  server: () => ChosenServer | null;
  /** Keys that it adds to the screens' own. */
  shortcuts: ShortcutGroup[];
}

let installed: Platform | undefined;

/** Each entry point calls this before it renders. */
export function installPlatform(implementation: Platform): void {
  installed = implementation;
}

export function platform(): Platform {
  return present(installed, 'a platform');
}
