import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { MAX_FILE_BYTES } from '@shared/api/imports/imports';
import { Unreadable } from './format';
import { BROKEN_WORKBOOK } from './xml';

const MAX_ENTRIES = 5_000;

/** The wanted parts of a workbook. Their sizes are read first, and unpacking stops where one outgrows its own. */
export async function unzip(bytes: Buffer, wanted: RegExp): Promise<Map<string, Buffer>> {
  try {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MAX_ENTRIES) throw new Unreadable(BROKEN_WORKBOOK);
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) if (wanted.test(entry.fileName)) entries.push(entry);
    if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > MAX_FILE_BYTES) {
      throw new Unreadable(
        '展開後の大きさが上限の200MBを超えています。CSV で保存するか、分けて取り込んでください',
      );
    }
    const parts = new Map<string, Buffer>();
    for (const entry of entries) parts.set(entry.fileName, await unpack(zip, entry));
    return parts;
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(BROKEN_WORKBOOK);
  }
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const part = Buffer.alloc(entry.uncompressedSize);
  let at = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) at += (chunk as Buffer).copy(part, at);
  return part;
}
