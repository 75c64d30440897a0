import { Refusal } from '../core/refusal';

const CAUSES: Record<string, string> = {
  ENOENT: 'ファイルが見つかりません。名前とフォルダーを確かめてください',
  EISDIR: 'フォルダーではなく、その中のファイルを指定してください',
  EACCES: 'ファイルを読み書きする権限がありません',
  ENOSPC: 'ディスクに空きがありません',
  EFBIG: 'ファイルの大きさの上限に達しました',
};

export function fileProblem(name: string, error: unknown): string {
  const { code = '' } = error as NodeJS.ErrnoException;
  return `${name}: ${CAUSES[code] ?? `ファイルを読み書きできません（${code}）`}`;
}

/** Words for an error of the file system. Any other is returned as it is. */
export function fileRefusal(name: string, error: unknown): unknown {
  return error instanceof Error && 'syscall' in error ? new Refusal(422, fileProblem(name, error)) : error;
}
