import * as api from '@shared/api/books';
import { implement } from '../../core/use-case';
import { Findings } from './verify/findings';
import { verifyDebits, verifyTransfers } from './verify/verify-banking';
import { verifyCharges } from './verify/verify-charges';
import { verifyInvoices } from './verify/verify-invoices';
import { verifyLedger } from './verify/verify-ledger';
import { verifyMonths } from './verify/verify-months';
import { verifyTallies } from './verify/verify-tallies';

/** Recomputes the books from the stored rows. It reads one snapshot, so work may go on meanwhile. */
export const verifyBooks = implement(
  api.verifyBooks,
  async (ctx) => {
    const findings = new Findings();
    for (const verify of [
      verifyInvoices,
      verifyMonths,
      verifyLedger,
      verifyDebits,
      verifyTransfers,
      verifyCharges,
      verifyTallies,
    ])
      await verify(ctx, findings);
    return { data: findings };
  },
  { transaction: 'snapshot' },
);
