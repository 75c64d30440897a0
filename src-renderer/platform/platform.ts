import { present } from '@shared/kit/collections';
import type { Delivery } from '@shared/protocol/delivery';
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

/** A printer or a folder, chosen once for any number of files. */
export interface Destination {
  name: string;
  send: (file: File) => Promise<Delivery>;
}

/** All that differs between the browser and the desktop app. No screen asks which it is in. */
export interface Platform {
  rememberedLoginType: () => Promise<LoginType | null>;
  rememberLoginType: (type: LoginType) => Promise<void>;
  /** False when it was cancelled, or has failed and said so. */
  save: (file: File) => Promise<boolean>;
  print: (pdf: File) => Promise<void>;
  /** Each gives null when the person cancels. `subject` says what is about to be printed. */
  chooseFolder: () => Promise<Destination | null>;
  choosePrinter: (subject: string) => Promise<Destination | null>;
  /** Its printer takes file after file, with no dialog for each. */
  printsUnattended: boolean;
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
