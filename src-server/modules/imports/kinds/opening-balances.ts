import { sql } from 'kysely';
import { ImportKind } from '@shared/api/imports';
import { MAX_YEN } from '@shared/api/kit/fields';
import { groupBy } from '@shared/collections';
import { EntryKind } from '@shared/enums/billing';
import { parseDate } from '@shared/japanese/dates';
import { formatDate, formatYen } from '@shared/japanese/format';
import { isAnyOf } from '../../../db/bulk';
import type { Row } from '../../../db/schema';
import { isReversed } from '../../receivables/undone';
import { withoutRepeats } from '../agree';
import { postMoney, requireSame, type Comparison, type ContractPosting } from '../post-money';
import { storedContractIds, withStays } from '../stays';
import { inSteps } from '../steps';
import * as cell from './cells';
import { defineKind, optional, required, type RowOf } from './kind';

const COLUMNS = {
  contract_no: required('契約番号', cell.code),
  as_of: required('基準日', parseDate),
  amount: required('繰越残高', cell.yen(-MAX_YEN)),
  due_on: optional('支払期限', parseDate),
};
type BalanceRow = RowOf<typeof COLUMNS>;

const ADVICE = '繰越残高は上書きできません。訂正するには、元の繰越残高を取り消してから取り込んでください';

export const openingBalances = defineKind(ImportKind.openingBalances, COLUMNS, async (session, input) => {
  const { ctx, report, plan } = session;
  const rows = withoutRepeats(report, input.rows, ['contract_no'], ['as_of', 'amount', 'due_on']);
  const postings: ContractPosting[] = [];

  await inSteps(ctx, '繰越残高を確認中', await withStays(session, rows, input.rejected), async (step) => {
    const entries = await ctx
      .from('ledger_entries')
      .selectAll()
      .select(isReversed().as('reversed'))
      .where('kind', '=', sql.lit(EntryKind.opening))
      .where(isAnyOf('contract_id', storedContractIds(step)))
      .execute();
    const stored = groupBy(entries, ({ contract_id }) => contract_id);

    for (const row of step) {
      const earlier = stored.get(row.stay.contract.id) ?? [];
      // One that was reversed still counts as a repeat, so that an old file does not bring it back.
      const repeated =
        earlier.find((entry) => compare(row, entry).every(([, agrees]) => agrees)) ??
        earlier.find(({ reversed }) => !reversed);
      if (repeated) {
        requireSame<BalanceRow>(report, row, compare(row, repeated), ADVICE);
        continue;
      }
      report.count(row, 'added');
      postings.push({
        contract: row.stay.contract,
        kind: EntryKind.opening,
        amount: row.amount,
        entry_on: row.as_of,
        due_on: row.due_on ?? row.as_of,
      });
    }
  });

  plan.after.push((writer) => postMoney(writer, '繰越残高を登録中', postings));
});

function compare(
  { as_of, amount, due_on }: BalanceRow,
  entry: Row<'ledger_entries'>,
): Comparison<BalanceRow> {
  return [
    ['as_of', entry.entry_on === as_of, formatDate(entry.entry_on)],
    ['amount', entry.amount === amount, formatYen(entry.amount)],
    [
      'due_on',
      due_on === undefined || entry.due_on === (due_on ?? as_of),
      formatDate(entry.due_on ?? entry.entry_on),
    ],
  ];
}
