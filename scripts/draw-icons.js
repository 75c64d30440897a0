// Draws the desktop app's icons in build/ from the brand mark. Run it when web-users/icon.svg changes.
import { Buffer } from 'node:buffer';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { findChromium } from './find-chromium.js';

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();

async function png(size, margin = 0) {
  await page.setViewportSize({ width: size, height: size });
  const style = `body { margin: ${size * margin}px } svg { display: block }`;
  await page.setContent(`<style>${style}</style>${readFileSync('web-users/icon.svg', 'utf8')}`);
  return page.screenshot({ omitBackground: true });
}

/** A directory of 16-byte entries, then the images. A size of 256 is written as 0. */
async function ico(sizes) {
  const directory = Buffer.alloc(6 + 16 * sizes.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(sizes.length, 4);
  let file = directory;
  for (const [index, size] of sizes.entries()) {
    const image = await png(size);
    const entry = 6 + 16 * index;
    file.set([size % 256, size % 256, 0, 0, 1, 0, 32, 0], entry);
    file.writeUInt32LE(image.length, entry + 8);
    file.writeUInt32LE(file.length, entry + 12);
    file = Buffer.concat([file, image]);
  }
  return file;
}

function icnsBlock(type, body) {
  const head = Buffer.alloc(8, type);
  head.writeUInt32BE(8 + body.length, 4);
  return Buffer.concat([head, body]);
}

async function icns(sizesByType) {
  const blocks = [];
  // Icons in the Dock leave a tenth free on each side.
  for (const [type, size] of Object.entries(sizesByType)) blocks.push(icnsBlock(type, await png(size, 0.1)));
  return icnsBlock('icns', Buffer.concat(blocks));
}

mkdirSync('build', { recursive: true });
writeFileSync('build/icon.png', await png(512));
writeFileSync('build/icon.ico', await ico([16, 24, 32, 48, 64, 256]));
writeFileSync(
  'build/icon.icns',
  await icns({ ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic09: 512, ic10: 1024 }),
);
await browser.close();
