import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { CALL_NAMES } from '@shared/ipc';
import { safeFileName } from './files';
import { newFolder } from './testing/scratch';
import { launch, WINDOW } from './testing/test-desktop';

const PDF = { name: '請求書_髙橋.pdf', bytes: Buffer.from('%PDF-1.7') };

it.each(CALL_NAMES)('checks the sender and the input of %s', async (name) => {
  const app = await launch(newFolder());
  for (const sender of [
    { ...WINDOW, isMainFrame: false },
    { ...WINDOW, url: 'app://hiyori.example.test/' },
    { ...WINDOW, url: 'blob:app://hiyori/1' },
  ])
    await expect(app.answerCall(sender, name)).rejects.toThrow('sender');
  await expect(app.call(name, { ...PDF, path: 'chosen-by-the-page' })).rejects.toThrow('contract');
});

it.each([
  ['請求書_𠮷田①.pdf', '請求書_𠮷田①.pdf'],
  ['../..\\a:b?.CSV', '_.._a_b_.csv'],
  ['con.csv', '_con.csv'],
  ['bill.pdf.exe', 'bill.pdf.exe.txt'],
  ['a\u202efdp\n.csv. ', 'a_fdp_.csv'],
  ['', 'download.txt'],
  [`${'𠮷'.repeat(300)}.pdf`, `${'𠮷'.repeat(60)}.pdf`],
])('makes file name %# safe', (name, safe) => {
  expect(safeFileName(name)).toBe(safe);
});

it('saves only where the dialog says, and opens it there next time', async () => {
  const [folder, chosen] = [newFolder(), newFolder()];
  const answers = [null, join(chosen, 'a.pdf'), join(chosen, 'missing', 'b.pdf')];
  const suggested = [];
  const askWhereToSave = async (path) => answers[suggested.push(path) - 1];
  const app = await launch(folder, { files: { askWhereToSave } });

  expect(await app.call('saveFile', PDF)).toEqual({ problem: null });
  expect(existsSync(suggested[0])).toBe(false);
  await app.call('saveFile', PDF);
  expect(readFileSync(answers[1])).toEqual(PDF.bytes);
  expect((await app.call('saveFile', PDF)).problem).toContain('保存できませんでした');
  expect(suggested).toEqual([folder, folder, chosen].map((each) => join(each, PDF.name)));
});

it('opens only PDFs for printing, and leaves no copy after closing or a crash', async () => {
  const folder = newFolder();
  const app = await launch(folder);
  for (const other of [{ name: 'a.exe' }, { bytes: Buffer.from('MZ') }])
    expect((await app.call('printPdf', { ...PDF, ...other })).problem).toContain('PDFではない');

  await app.call('printPdf', PDF);
  expect(app.opened.map((path) => [basename(path), readFileSync(path)])).toEqual([[PDF.name, PDF.bytes]]);
  app.close();
  await app.call('printPdf', PDF);
  expect(app.opened.map(existsSync)).toEqual([false, true]);
  const withoutViewer = await launch(folder, { files: { open: async () => false } });
  expect(existsSync(app.opened[1])).toBe(false);
  expect((await withoutViewer.call('printPdf', PDF)).problem).toContain('アプリが見つかりません');
});
