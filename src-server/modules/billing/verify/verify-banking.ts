import { sql } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { DebitRequestStatus, DebitStatus } from '@shared/enums/debits';
import { formatDate } from '@shared/japanese/format';
import { writeDebitRequest } from '@server/adapters/zengin/debit-file';
import type { Context } from '@server/core/context';
import { mayBeWaiting, state, unmatched } from '../ledger/bank-line-state';
import { isReversed } from '../ledger/undone';
import type { Findings } from './findings';

export async function verifyDebits(ctx: Context, findings: Findings): Promise<void> {
  const requests = await ctx
    .from('debit_requests')
    .select(['id', 'debit_on', 'status'])
    .orderBy('id')
    .execute();
  for (const { id, debit_on, status } of requests) {
    const { file } = await ctx
      .from('debit_requests')
      .select('file')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const items = await ctx
      .from('debit_items')
      .leftJoin('ledger_entries as payment', 'payment.id', 'debit_items.payment_id')
      .selectAll('debit_items')
      .select(['payment.amount as paid', 'payment.method'])
      .select(isReversed('debt_id').as('voided'))
      .where('request_id', '=', id)
      .orderBy('debit_items.id')
      .execute();

    const faults = items.flatMap((item) =>
      [
        (item.result_code === null ? item.status !== status : status !== DebitRequestStatus.answered) &&
          '状態が依頼と合いません',
        item.status === DebitStatus.collected &&
          (item.paid !== -item.amount || item.method !== PaymentType.debit) &&
          '引き落とした額と元帳の入金が合いません',
        item.status === DebitStatus.out && item.voided && '取消済みの請求書を依頼しています',
      ].flatMap((fault) => (fault ? `顧客番号 ${item.customer_no} の${fault}` : [])),
    );
    // The header is from settings that may have changed since.
    const body = (bytes: Uint8Array): string =>
      Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '').slice(120);
    const anyone = {
      collector_code: '',
      collector_name: '',
      bank_code: '',
      branch_code: '',
      account_type: 1,
      account_number: '',
    };
    if (body(file) !== body(writeDebitRequest(anyone, debit_on, items, '')))
      faults.push('明細が依頼ファイルと合いません');
    findings.add(`${formatDate(debit_on)}の口座振替（#${id}）`, faults);
  }
}

const LINE_FAULTS = {
  消込が振込の金額を超えています: () => sql<boolean>`${unmatched} < 0`,
  取り消された振込の入金が残っています: () => sql<boolean>`${state} = 'cancelled' and ${unmatched} <> amount`,
  消込待ちの一覧から漏れています: (ctx: Context) =>
    sql<boolean>`${state} = 'waiting' and not ${mayBeWaiting(ctx)}`,
  取消通知と元の振込の金額が合いません: () =>
    sql<boolean>`amount <> (select amount from bank_lines original where original.id = bank_lines.cancels_id)`,
  銀行振込の入金ではない記録に消し込まれています: () => sql<boolean>`exists (
    select from bank_matches join ledger_entries payment on payment.id = payment_id
    where line_id = bank_lines.id and (kind <> ${EntryKind.payment} or method <> ${PaymentType.transfer}))`,
};

export async function verifyTransfers(ctx: Context, findings: Findings): Promise<void> {
  for (const [fault, holds] of Object.entries(LINE_FAULTS)) {
    const lines = await ctx
      .from('bank_lines')
      .select(['id', 'booked_on'])
      .where(holds(ctx))
      .orderBy('id')
      .execute();
    for (const { id, booked_on } of lines) findings.add(`${formatDate(booked_on)}の振込（#${id}）`, [fault]);
  }
}
