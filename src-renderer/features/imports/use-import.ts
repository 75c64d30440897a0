import { useState } from 'react';
import {
  FILE_TOO_LARGE,
  importFiles,
  MAX_FILE_BYTES,
  MAX_FILES,
  UPLOAD_TOO_LARGE,
  type ImportReport,
} from '@shared/api/imports';
import { sum } from '@shared/collections';
import { call } from '@renderer/platform/api';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { platform } from '@renderer/platform/platform';
import { refreshAll } from '@renderer/platform/queries';

interface State {
  files: File[];
  report?: ImportReport;
  failure?: string;
}

interface Import extends State {
  busy: boolean;
  add: (files: File[]) => void;
  remove: (file: File) => void;
  apply: () => void;
}

/** A copy, so that what is imported is what was checked, even if the file is saved again meanwhile. */
async function copyOf(file: File): Promise<File> {
  return new File([await file.arrayBuffer()], file.name);
}

async function check(files: File[]): Promise<State> {
  if (files.length === 0) return { files };
  if (files.length > MAX_FILES)
    return { files, failure: `一度に取り込めるのは${MAX_FILES}ファイルまでです。` };
  if (sum(files, ({ size }) => size) > MAX_FILE_BYTES) return { files, failure: UPLOAD_TOO_LARGE };
  try {
    return { files, report: (await call(importFiles, { files, dry_run: true }, { progress: true })).data };
  } catch (error) {
    return { files, failure: messageOf(error) };
  }
}

/** Every change to the chosen files is checked with a dry run. */
export function useImport(): Import {
  const [state, setState] = useState<State>({ files: [] });
  const [busy, setBusy] = useState(false);

  function advance(work: () => Promise<State>): void {
    if (busy) return;
    setBusy(true);
    void work()
      .then(setState)
      .finally(() => setBusy(false));
  }

  async function add(added: File[]): Promise<State> {
    const tooLarge = added.find(({ size }) => size > MAX_FILE_BYTES);
    if (tooLarge) return { ...state, failure: `${tooLarge.name}: ${FILE_TOO_LARGE}` };
    const copies = await Promise.all(added.map(copyOf)).catch(() => null);
    if (!copies)
      return { ...state, failure: 'ファイルを開けません。フォルダーではなく、ファイルを選んでください。' };
    // A file that was mended and chosen again takes the place of its old self.
    return check([...state.files.filter(({ name }) => !added.some((file) => file.name === name)), ...copies]);
  }

  async function apply(): Promise<State> {
    try {
      const { data } = await call(importFiles, { files: state.files }, { progress: true });
      refreshAll();
      platform().notify('ファイルの取込が終わりました', '結果を画面で確認してください。');
      return { files: [], report: data };
    } catch (error) {
      platform().notify('ファイルの取込で問題が起きました', '原因を画面で確認してください。');
      // Something has changed since the check. A new one shows what.
      if (error instanceof ApiError && error.status === 422)
        return { failure: error.message, ...(await check(state.files)) };
      return { ...state, failure: messageOf(error) };
    }
  }

  return {
    ...state,
    busy,
    add: (files) => advance(() => add(files)),
    remove: (file) => advance(() => check(state.files.filter((each) => each !== file))),
    apply: () => advance(apply),
  };
}
