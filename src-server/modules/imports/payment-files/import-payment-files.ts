import * as api from '@shared/api/imports';
import { implement } from '../../../core/use-case';
import { conclude } from '../conclude';
import { readFiles } from '../files/read-files';
import { Report } from '../report';

export const importPaymentFiles = implement(
  api.importPaymentFiles,
  async (ctx, { files, dry_run }) => {
    const report = new Report();
    const { paymentFiles } = await readFiles({ ctx, report }, files, []);
    return conclude(ctx, { report, paymentFiles }, dry_run);
  },
  { books: true },
);
