import { sql } from 'kysely';
import type { DebitSettings } from '@shared/api/collection/debits';
import { present } from '@shared/kit/collections';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { DebitStatus, LeftOut, NewCode } from '@shared/enums/debits';
import type { Month } from '@shared/japanese/calendar';
import { toBankKana } from '@server/adapters/zengin/kana';
import type { Context } from '@server/core/context';
import type { ContractId, InvoiceId, PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import type { BankAccount } from '@server/db/tables/banking';
import { debitObstacle } from '@server/modules/billing/ledger/standing';
import { WHOSE } from '@server/core/payer-sql';
import { accountInFile, accountKey } from './yucho';
import { NO_MANDATE } from './refused-mandates';
import { isSameMandate } from '@server/modules/stays/stay/mandate-store';

const HOLDER_BYTES = 30;
const RETRIED: readonly LeftOut[] = [LeftOut.failed, LeftOut.slipSent];

type Rules = Pick<DebitSettings, 'yucho_form' | 'middle_dot' | 'rare_kana'>;

interface Owed {
  contract_id: ContractId | null;
  contract_no: string;
  user_name: string;
  invoice_id: InvoiceId;
  number: number;
  payer_id: PayerId;
  debt_id: number;
  amount: number;
}

interface Candidate extends Owed {
  obstacle: LeftOut | null;
  mandate: Row<'mandates'> | null;
  /** The latest debit under the mandate's number. */
  last: (BankAccount & { result_code: string | null }) | null;
}

type Debit = BankAccount & { holder: string; new_code: NewCode; customer_no: string };

export interface RequestPlan {
  items: (Owed & Debit)[];
  leftOut: (Owed & { why: LeftOut })[];
}

export async function planRequest(
  ctx: Context,
  month: Month,
  rules: Rules,
  retryFailed: boolean,
): Promise<RequestPlan> {
  const plan: RequestPlan = { items: [], leftOut: [] };
  for (const candidate of await loadCandidates(ctx, month)) {
    const debit = debitOf(candidate, rules, retryFailed);
    if (typeof debit === 'string') plan.leftOut.push({ ...candidate, why: debit });
    else plan.items.push({ ...candidate, ...debit });
  }
  return plan;
}

function debitOf(candidate: Candidate, rules: Rules, retryFailed: boolean): Debit | LeftOut {
  const { obstacle, last } = candidate;
  if (obstacle && !(retryFailed && RETRIED.includes(obstacle))) return obstacle;
  const mandate = present(candidate.mandate);
  const account = accountInFile(mandate, rules.yucho_form);
  if (!account) return LeftOut.yucho;
  const holder = toBankKana(mandate.holder, HOLDER_BYTES, rules);
  if (holder === null) return LeftOut.holder;
  const new_code = last ? newCodeAfter(last, account) : mandate.first_code;
  return { ...account, holder, new_code, customer_no: mandate.customer_no };
}

function newCodeAfter(last: NonNullable<Candidate['last']>, account: BankAccount): NewCode {
  if (last.result_code !== null && last.result_code in NO_MANDATE) return NewCode.first;
  return accountKey(last) === accountKey(account) ? NewCode.same : NewCode.changed;
}

function loadCandidates(ctx: Context, month: Month): Promise<Candidate[]> {
  return ctx
    .from('invoices')
    .innerJoin('ledger_entries as debt', (join) =>
      join.onRef('debt.invoice_id', '=', 'invoices.id').on('debt.kind', '=', sql.lit(EntryKind.invoice)),
    )
    .innerJoin('open_items', 'open_items.entry_id', 'debt.id')
    .innerJoin('payers', 'payers.id', 'invoices.payer_id')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .leftJoin('people', 'people.id', 'contracts.user_id')
    .select(['contracts.id as contract_id', ...WHOSE])
    .select(['invoices.id as invoice_id', 'number', 'payers.id as payer_id', 'debt.id as debt_id'])
    .select([
      'remaining as amount',
      debitObstacle.as('obstacle'),
      sql<Row<'mandates'> | null>`(select to_jsonb(mandates) from mandates where mandates.payer_id = payers.id)`.as(
        'mandate',
      ),
      // An import may have given one number to two accounts, whose debits say nothing of each other.
      sql<Candidate['last']>`(
        select to_jsonb(asked) from mandates mine
          join debit_items asked on (asked.company_id, asked.customer_no) = (mine.company_id, mine.customer_no)
        where mine.payer_id = payers.id and asked.status <> ${DebitStatus.withdrawn}
          and not exists (select from mandates other where other.payer_id = asked.debtor_id
            and other.customer_no = mine.customer_no and not ${isSameMandate('other', 'mine')})
        order by asked.id desc limit 1)`.as('last'),
    ])
    .where('month', '=', month)
    .where('remaining', '>', 0)
    .where((eb) =>
      eb('invoices.payment_type', '=', PaymentType.debit).or('payers.payment_type', '=', PaymentType.debit),
    )
    .orderBy('number')
    .execute();
}
