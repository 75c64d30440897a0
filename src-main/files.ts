import { access, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { DELIVERED, freeName, undelivered } from '@shared/protocol/delivery';
import type { Calls } from '@shared/protocol/ipc';
import type { Settings } from './settings';

/** Kinds that opening cannot run. Any other name is saved as text. */
const EXTENSIONS = ['.pdf', '.csv', '.txt', '.xlsx', '.json', '.zip', '.png'];
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i;
// At four bytes each, this stays within the 255 that file systems allow.
const MAX_CHARACTERS = 60;

/** A name that every system takes, and that names no other folder. */
export function safeFileName(name: string): string {
  const plain = name.replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  const extension = EXTENSIONS.find((known) => known === extname(plain).toLowerCase());
  const stem = Array.from(extension ? plain.slice(0, -extension.length) : plain)
    .slice(0, MAX_CHARACTERS)
    .join('');
  return `${WINDOWS_DEVICE.test(stem) ? '_' : ''}${stem || 'download'}${extension ?? '.txt'}`;
}

export interface FileHost {
  downloadsFolder: string;
  /** Each gives null when the person cancels. */
  askWhereToSave: (suggested: string) => Promise<string | null>;
  askForFolder: (suggested: string) => Promise<string | null>;
}

/** A page gives a name and never a path, so files go only where the person has said in a dialog. */
export function openSaving(
  host: FileHost,
  settings: Settings,
): Pick<Calls, 'saveFile' | 'chooseFolder' | 'saveInFolder'> {
  const lastFolder = (): string => settings.get().saveFolder ?? host.downloadsFolder;
  let chosenFolder: string | null = null;

  return {
    async saveFile({ name, bytes }) {
      const path = await host.askWhereToSave(join(lastFolder(), safeFileName(name)));
      if (path === null) return undelivered(null);
      try {
        await writeFile(path, bytes);
      } catch {
        return undelivered(
          '保存できませんでした。同じ名前のファイルを開いていないか、保存先に書き込めるかを確かめてください。',
        );
      }
      settings.update({ saveFolder: dirname(path) });
      return DELIVERED;
    },

    async chooseFolder() {
      chosenFolder = await host.askForFolder(lastFolder());
      if (chosenFolder !== null) settings.update({ saveFolder: chosenFolder });
      return chosenFolder;
    },

    async saveInFolder({ name, bytes }) {
      const folder = chosenFolder;
      if (folder === null) return undelivered('保存先のフォルダーが選ばれていません。');
      const isTaken = (each: string): Promise<boolean> =>
        access(join(folder, each)).then(
          () => true,
          () => false,
        );
      const path = join(folder, await freeName(safeFileName(name), isTaken));
      try {
        // Renamed into place, so that a file which bears its name is whole.
        await writeFile(`${path}.part`, bytes, { flush: true });
        await rename(`${path}.part`, path);
        return DELIVERED;
      } catch {
        await rm(`${path}.part`).catch(() => null);
        return undelivered('保存できませんでした。保存先に書き込めるか、空きがあるかを確かめてください。');
      }
    },
  };
}
