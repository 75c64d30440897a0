import { sql } from 'kysely';
import { ImportKind } from '@shared/api/imports/mappings';
import { MAX_YEN } from '@shared/api/kit/fields';
import { byText, groupBy } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import { formatDate, formatYen } from '@shared/japanese/format';
import { isAnyOf } from '../../../db/bulk';
import type { Row } from '../../../db/schema';
import { isReversed } from '@server/modules/billing/ledger/undone';
import { withoutRepeats } from '../agree';
import { postMoney, type ContractPosting } from '../post-money';
import { storedContractIds, withStays } from '../stays';
import { inSteps } from '../steps';
import * as cell from './cells';
import { defineKind, optional, required, type RowOf } from './kind';

const COLUMNS = {
  contract_no: required('契約番号', cell.code),
  as_of: required('基準日', cell.date),
  amount: required('繰越残高', cell.yen(-MAX_YEN)),
  due_on: optional('支払期限', cell.date),
};

export const openingBalances = defineKind(ImportKind.openingBalances, COLUMNS, async (session, input) => {
  const { ctx, report, plan } = session;
  const rows = withoutRepeats(report, input.rows, ['contract_no', 'as_of', 'due_on'], ['amount']);
  const byContract = groupBy(
    await withStays(session, rows, input.rejected),
    ({ contract_no }) => contract_no,
  );
  const postings: ContractPosting[] = [];

  await inSteps(ctx, '繰越残高を確認中', [...byContract.values()], async (step) => {
    const entries = await ctx
      .from('ledger_entries')
      .selectAll()
      .select(isReversed().as('reversed'))
      .where('kind', '=', sql.lit(EntryKind.opening))
      .where(isAnyOf('contract_id', storedContractIds(step.flat())))
      .execute();
    const stored = groupBy(entries, ({ contract_id }) => contract_id);

    for (const own of step) {
      const earlier = stored.get(own[0].stay.contract.id) ?? [];
      // A later total would count the same debts again, so more can be added only beside all that stands.
      const unlisted = earlier.find((entry) => !entry.reversed && !own.some((row) => repeats(row, entry)));
      for (const row of own) {
        // One that was reversed still counts as a repeat, so that an old file does not bring it back.
        if (earlier.some((entry) => repeats(row, entry))) report.count(row, 'unchanged');
        else if (unlisted) {
          report.error(
            row,
            'amount',
            `取込済みの繰越残高（${formatDate(unlisted.entry_on)}、${formatYen(unlisted.amount)}）がファイルにありません。` +
              '追加なら、その行も一緒に取り込んでください。訂正なら、先に元の繰越残高を取り消してください',
          );
        } else {
          const { stay, amount, as_of, due_on = as_of } = row;
          report.count(row, 'added');
          postings.push({
            contract: stay.contract,
            kind: EntryKind.opening,
            amount,
            entry_on: as_of,
            due_on,
          });
        }
      }
    }
  });

  // The ledger settles them in this order.
  postings.sort(byText(({ due_on, entry_on }) => `${due_on ?? ''} ${entry_on}`));
  for (const { entry_on, amount } of postings) report.addMoney('opening', entry_on, amount);
  plan.after.push((writer) => postMoney(writer, '繰越残高を登録中', postings));
});

function repeats({ as_of, amount, due_on }: RowOf<typeof COLUMNS>, entry: Row<'ledger_entries'>): boolean {
  return entry.entry_on === as_of && entry.amount === amount && (due_on ?? entry.due_on) === entry.due_on;
}
