import { encode } from 'uqr';
import type { Sheet } from './sheet';

/** The blank border that a reader needs, in modules. */
const QUIET_ZONE = 4;

/** A QR code in vectors, filling a square with its border. A quarter of it may be torn or covered. */
export function drawQr(sheet: Sheet, text: string, x: number, y: number, side: number): void {
  const { data, size } = encode(text, { ecc: 'Q', border: QUIET_ZONE });
  const step = side / size;
  const dark = data.flatMap((modules, row) =>
    modules.flatMap((on, column) =>
      on ? { x: x + column * step, y: y + row * step, width: step, height: step } : [],
    ),
  );
  sheet.fillAll(dark, '#000000');
}
