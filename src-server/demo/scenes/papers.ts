import { issueReceipt } from '../../modules/billing/receipts/issue-receipt';
import type { Script } from '../stage';

/** The diaper menus count for 医療費控除, and the demo contractor has had a receipt for his first invoice. */
export const papers: Script = (stage) => [
  {
    on: stage.today,
    async play() {
      const { db, companyId } = stage;
      await db
        .updateTable('menus')
        .set({ is_diaper: true })
        .where('company_id', '=', companyId)
        .where('code', 'in', ['D1', 'D2'])
        .execute();
      const { payer_id } = await stage.contractOf(stage.stayOf('mother'));
      const first = db.selectFrom('invoices').select('id').where('payer_id', '=', payer_id).orderBy('id');
      await stage.call(issueReceipt, await first.executeTakeFirstOrThrow(), stage.clerk);
    },
  },
];
