import { execFileSync, spawnSync } from 'node:child_process';

export const hasPoppler = spawnSync('pdftotext', ['-v']).error === undefined;
if (!hasPoppler) {
  if (process.env.CI) throw new Error('CI must read the PDFs back, but pdftotext was not found.');
  console.warn('poppler-utils is not installed, so the tests that read PDFs are skipped.');
}

const pdftotext = (pdf, ...options) =>
  execFileSync('pdftotext', [...options, '-', '-'], { input: pdf, encoding: 'utf8', maxBuffer: 2 ** 26 });

/** Each page's text in the order drawn, without the spaces and line breaks that layout decides. */
export function pagesOf(pdf) {
  return pdftotext(pdf, '-raw')
    .split('\f')
    .slice(0, -1)
    .map((page) => page.replace(/\s/g, ''));
}

/** Each page's words, with their boxes in millimetres. */
export function wordsOf(pdf) {
  const word = /<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<\/word>/g;
  return pdftotext(pdf, '-bbox')
    .split('<page ')
    .slice(1)
    .map((page) =>
      Array.from(page.matchAll(word), (found) => {
        const [left, top, right, bottom] = found.slice(1, 5).map((points) => (points * 25.4) / 72);
        return { text: found[5], left, top, right, bottom };
      }),
    );
}
