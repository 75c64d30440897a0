import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { Problem } from './problem';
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

interface SentFile {
  name: string;
  bytes: Uint8Array;
}

export interface FileHost {
  downloadsFolder: string;
  /** Null when the person cancels. */
  askWhereToSave: (suggested: string) => Promise<string | null>;
  /** Opens a file in its usual program. False when there is none. */
  open: (path: string) => Promise<boolean>;
}

export async function saveFile({ name, bytes }: SentFile, host: FileHost, settings: Settings): Promise<void> {
  const folder = settings.get().saveFolder ?? host.downloadsFolder;
  const path = await host.askWhereToSave(join(folder, safeFileName(name)));
  if (path === null) return;
  await writeFile(path, bytes).catch(() => {
    throw new Problem(
      '保存できませんでした。同じ名前のファイルを開いていないか、保存先に書き込めるかを確かめてください。',
    );
  });
  settings.update({ saveFolder: dirname(path) });
}

/** Hands a PDF to the system's viewer, whose printing is surer than Electron's. */
export async function printPdf({ name, bytes }: SentFile, host: FileHost, spool: string): Promise<void> {
  const fileName = safeFileName(name);
  if (extname(fileName) !== '.pdf' || Buffer.from(bytes.subarray(0, 5)).toString() !== '%PDF-')
    throw new Problem('PDFではないため、印刷できません。');
  await mkdir(spool, { recursive: true, mode: 0o700 });
  const path = join(await mkdtemp(join(spool, 'job-')), fileName);
  await writeFile(path, bytes, { mode: 0o600 });
  if (!(await host.open(path)))
    throw new Problem('PDFを開くアプリが見つかりません。PDFを保存してから印刷してください。');
}

/** Bills name people, so printed copies do not stay. */
export function emptySpool(spool: string): void {
  try {
    rmSync(spool, { recursive: true, force: true });
  } catch {
    console.error('A printed file is still open, and will be deleted at the next start.');
  }
}
