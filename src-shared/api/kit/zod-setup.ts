// Imported by every part of the kit, because it must run before the first schema is made.
import * as z from 'zod';

export const TYPE_IT = '入力してください';

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && value.trim() === '');

z.config({
  // The pages' content security policy forbids the code generation that zod would try.
  jitless: 'document' in globalThis,
  customError(issue) {
    if (isBlank(issue.input)) return TYPE_IT;
    if (issue.code === 'too_big')
      return `${issue.origin === 'array' ? '件数' : '値'}が上限の${issue.maximum}を超えています`;
    if (issue.code === 'too_small')
      return issue.origin === 'array' ? `${issue.minimum}件以上必要です` : '値が小さすぎます';
    return issue.code === 'invalid_type' ? '値の形式が正しくありません' : '選択肢にない値です';
  },
});
