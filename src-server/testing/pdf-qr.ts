import { execFileSync } from 'node:child_process';
import jsQR from 'jsqr';

/** What a phone would read from the QR code on a PDF's first page, or null. Needs `hasPoppler`. */
export function qrIn(pdf, dpi = 72) {
  const image = execFileSync('pdftoppm', ['-gray', '-r', String(dpi), '-singlefile', '-'], {
    input: pdf,
    maxBuffer: 2 ** 26,
  });
  const [header, width, height] = /^P5\s(\d+)\s(\d+)\s255\s/.exec(image.toString('latin1', 0, 32));
  const rgba = new Uint8ClampedArray(width * height * 4);
  image.subarray(header.length).forEach((grey, index) => rgba.set([grey, grey, grey, 255], index * 4));
  return jsQR(rgba, Number(width), Number(height))?.data ?? null;
}
