import { DELIVERED, freeName, undelivered, type Delivery } from '@shared/protocol/delivery';
import { download, FILE_LIFETIME_MS, urlFor } from './browser-files';
import type { Destination } from './platform';

type Picker = (options: { id: string; mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>;

export function print(pdf: File): Promise<void> {
  const frame = Object.assign(document.createElement('iframe'), { src: urlFor(pdf), hidden: true });
  frame.addEventListener('load', () => frame.contentWindow?.print());
  document.body.append(frame);
  setTimeout(() => frame.remove(), FILE_LIFETIME_MS);
  return Promise.resolve();
}

/** A browser does not say whether its print dialog was cancelled, or a download blocked. */
function unseen(name: string, hand: (file: File) => Promise<unknown>): Destination {
  return { name, send: (file) => hand(file).then(() => ({ result: 'unknown', problem: null })) };
}

/** The browser's own dialog does the choosing. */
export const choosePrinter = (): Promise<Destination> => Promise.resolve(unseen('ブラウザー', print));

/** Chrome and Edge can write to a folder, over HTTPS. Elsewhere files are downloads. */
export async function chooseFolder(): Promise<Destination | null> {
  const { showDirectoryPicker } = window as { showDirectoryPicker?: Picker };
  const downloads = unseen('ダウンロード', download);
  if (!showDirectoryPicker) return downloads;
  try {
    const folder = await showDirectoryPicker({ id: 'hiyori', mode: 'readwrite' });
    return { name: folder.name, send: (file) => write(folder, file) };
  } catch (error) {
    // Anything but a cancellation is a company's policy against it.
    return (error as DOMException).name === 'AbortError' ? null : downloads;
  }
}

async function write(folder: FileSystemDirectoryHandle, file: File): Promise<Delivery> {
  const name = await freeName(file.name, (each) => folder.getFileHandle(each).then(Boolean, () => false));
  try {
    await file.stream().pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
    return DELIVERED;
  } catch {
    await folder.removeEntry(name).catch(() => null);
    return undelivered('保存できませんでした。保存先に書き込めるか、空きがあるかを確かめてください。');
  }
}
