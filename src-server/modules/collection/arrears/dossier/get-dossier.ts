import * as api from '@shared/api/collection/arrears';
import { formatLongDate } from '@shared/japanese/format';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import { implement } from '@server/core/use-case';
import { loadLedgerEntries } from '@server/modules/billing/ledger/ledger-entries';
import { about, findStanding } from '../standings';
import { dealings } from './dealings';
import { invoicesAndLedger, writtenOffOf } from './money';
import { contractsAndConsents, summary } from './parties';

const TITLE = '請求・督促の経過記録';

export const getDossier = implement(
  api.getDossier,
  async (ctx, { id }) => {
    const payer = await findStanding(ctx, id);
    const entries = await loadLedgerEntries(ctx, payer.id);
    const chapters = [
      await summary(ctx, payer, writtenOffOf(entries)),
      ...(await contractsAndConsents(ctx, payer)),
      ...(await invoicesAndLedger(ctx, payer, entries)),
      ...(await dealings(ctx, payer)),
    ];
    ctx.audit(about(payer));
    const dossier = { title: TITLE, reference: `${formatLongDate(ctx.today)}現在`, chapters };
    return { filename: `${TITLE}_${ctx.today}_${id}.pdf`, body: pdfOf([dossier], 'dossier', TITLE, ctx.now) };
  },
  { transaction: 'snapshot' },
);
