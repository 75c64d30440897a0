import { StringDecoder } from 'node:string_decoder';
import { setImmediate } from 'node:timers/promises';
import { SaxesParser } from 'saxes';
import { Unreadable } from '../../../adapters/files/format';

const CHUNK_BYTES = 512 * 1024;

export const BROKEN_WORKBOOK =
  'Excel のブック（.xlsx）として読めません。Excel で開き、.xlsx か CSV で保存し直してください';

export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. `close` gets the text just before the end tag. */
export interface Visitor {
  open?: (name: string, attributes: Attributes) => void;
  close?: (name: string, text: string) => void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Reads a part of a workbook piece by piece, giving the share that is done after each. */
export function* scanXml(xml: Uint8Array, { open, close }: Visitor): Generator<number> {
  const parser = new SaxesParser();
  let text = '';
  parser.on('opentag', ({ name, attributes }) => {
    text = '';
    open?.(localName(name), attributes);
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', ({ name }) => close?.(localName(name), text));
  parser.on('error', () => {
    throw new Unreadable(BROKEN_WORKBOOK);
  });

  const decoder = new StringDecoder('utf8');
  for (let at = 0; at < xml.length; at += CHUNK_BYTES) {
    parser.write(decoder.write(Buffer.from(xml.subarray(at, at + CHUNK_BYTES))));
    const share = Math.min(1, (at + CHUNK_BYTES) / xml.length);
    if (share === 1) parser.close();
    yield share;
  }
}

export async function readXml(xml: Uint8Array | undefined, visitor: Visitor): Promise<void> {
  if (xml) for (const share of scanXml(xml, visitor)) await setImmediate(share);
}
