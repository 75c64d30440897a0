import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CALL_NAMES } from '@shared/protocol/ipc';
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

  expect(await app.call('saveFile', PDF)).toEqual({ result: 'none', problem: null });
  expect(existsSync(suggested[0])).toBe(false);
  await app.call('saveFile', PDF);
  expect(readFileSync(answers[1])).toEqual(PDF.bytes);
  expect((await app.call('saveFile', PDF)).problem).toContain('保存できませんでした');
  expect(suggested).toEqual([folder, folder, chosen].map((each) => join(each, PDF.name)));
});

it('saves many files in the one folder that was chosen, and over none that is there', async () => {
  const chosen = newFolder();
  const answers = [chosen, null];
  const app = await launch(newFolder(), { files: { askForFolder: async () => answers.shift() } });
  const save = async (name) => (await app.call('saveInFolder', { ...PDF, name })).result;
  expect(await save('a.pdf')).toBe('none');

  await app.call('chooseFolder');
  expect([await save('a.pdf'), await save('a.pdf'), await save('../b.pdf')]).toEqual([
    'done',
    'done',
    'done',
  ]);
  expect(readdirSync(chosen).sort()).toEqual(['_b.pdf', 'a (2).pdf', 'a.pdf']);
  rmSync(chosen, { recursive: true });
  expect(await save('a.pdf')).toBe('none');
  mkdirSync(chosen);
  expect(await app.call('chooseFolder')).toBeNull();
  expect(await save('a.pdf')).toBe('none');
});

it('serves a PDF only while it prints, and is sure of a failure only before the printer had it', async () => {
  const outcomes = ['spooled', 'unread', 'failed'];
  const paths = [];
  const printing = {
    printers: async () => [{ name: 'laser', label: 'Laser', acceptsJobs: true }],
    async print({ url }) {
      paths.push(new URL(url).pathname);
      expect(await (await app.request(paths.at(-1))).text()).toBe('%PDF-1.7');
      return outcomes.shift();
    },
  };
  const bundleFolder = newFolder();
  writeFileSync(join(bundleFolder, 'index.html'), 'the page');
  const app = await launch(newFolder(), { printing, bundleFolder });
  const print = async (other) => (await app.call('printPdf', { ...PDF, printer: 'laser', ...other })).result;

  expect([await print({ bytes: Buffer.from('MZ') }), await print({ printer: 'fax' })]).toEqual([
    'none',
    'none',
  ]);
  expect([await print(), await print(), await print()]).toEqual(['done', 'none', 'unknown']);
  expect(await (await app.request(paths[0])).text()).toBe('the page');
});

it('deletes the bills that version 0.1 left for its viewer', async () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'printing/job-1'), { recursive: true });
  await launch(folder);
  expect(existsSync(join(folder, 'printing'))).toBe(false);
});
