import { StringDecoder } from 'node:string_decoder';
import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { Unreadable } from './format';

const CHUNK_BYTES = 512 * 1024;
// No workbook that Excel writes comes near these, and past them a few kilobytes could unpack to fill the memory.
const MAX_DEPTH = 50;
const MAX_ELEMENTS = 500_000;

export const BROKEN_WORKBOOK =
  'Excel のブック（.xlsx）として読めません。Excel で開き、.xlsx か CSV で保存し直してください';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. `close` gets the text just before the end tag. */
export interface Visitor {
  open?: (name: string, attributes: Attributes) => void;
  close?: (name: string, text: string) => void;
}

export const isOn = (attribute = ''): boolean => attribute === '1' || attribute === 'true';

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Reads a part of a workbook piece by piece, giving the share that is done after each. */
export function* scanXml(xml: Uint8Array, { open, close }: Visitor): Generator<number> {
  const parser = new SaxesParser();
  let text = '';
  let depth = 0;
  let tags = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw new Unreadable(BROKEN_WORKBOOK);
    tags++;
    text = '';
    open?.(localName(name), attributes);
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', ({ name }) => {
    depth--;
    close?.(localName(name), text);
  });
  parser.on('error', () => {
    throw new Unreadable(BROKEN_WORKBOOK);
  });

  const decoder = new StringDecoder('utf8');
  for (let at = 0; at < xml.length; at += CHUNK_BYTES) {
    const before = tags;
    parser.write(decoder.write(Buffer.from(xml.subarray(at, at + CHUNK_BYTES))));
    const share = Math.min(1, (at + CHUNK_BYTES) / xml.length);
    if (share === 1) parser.close();
    // A cell holds 32,767 characters at most, so a whole chunk is never one value.
    else if (tags === before) throw new Unreadable(BROKEN_WORKBOOK);
    yield share;
  }
}

/** For a part whose content is kept in memory. */
export async function readXml(
  xml: Uint8Array | undefined,
  { open, close }: Visitor,
  maxElements = MAX_ELEMENTS,
): Promise<void> {
  let count = 0;
  function countAndOpen(name: string, attributes: Attributes): void {
    if (++count > maxElements) throw new Unreadable(BROKEN_WORKBOOK);
    open?.(name, attributes);
  }
  if (xml) for (const share of scanXml(xml, { open: countAndOpen, close })) await setImmediate(share);
}
