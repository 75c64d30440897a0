import * as api from '@shared/api/imports';
import { implement } from '../../../core/use-case';
import { conclude } from '../conclude';
import { Report } from '../report';
import { printableName, sortOut } from './take-in';

const UNKNOWN =
  '入金のファイルとして読めません。銀行や収納代行会社から受け取ったファイルを、そのまま選んでください';

export const importPaymentFiles = implement(
  api.importPaymentFiles,
  (ctx, { files, dry_run }) => {
    const report = new Report();
    const { paymentFiles, others } = sortOut(files);
    for (const { name, bytes } of others) {
      const message = bytes.length === 0 ? 'ファイルが空です' : UNKNOWN;
      report.addError({ file: printableName(name), row: null, column: null, message });
    }
    return conclude(ctx, { report, paymentFiles }, dry_run);
  },
  { books: true },
);
