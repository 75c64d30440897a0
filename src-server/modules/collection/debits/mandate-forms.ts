import { sql } from 'kysely';
import * as api from '@shared/api/collection/debits';
import type { Download } from '@shared/api/kit/endpoint';
import { hasYuchoSymbol } from '@shared/japanese/bank-account';
import { present, unique } from '@shared/kit/collections';
import { banksMatching, branchesMatching } from '@server/adapters/banks';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';
import type { MandateForm } from './draw-mandate-form';
import { formAddressee, type FormAddressee } from './mandate-queries';
import { debitDayInWords, loadDebitSettings } from './settings';

async function addresseeOf(
  { db }: Context,
  id: PayerId,
): Promise<{ to: MandateForm['to']; isOwner: boolean }> {
  const { rows } = await sql<FormAddressee>`
    select addressee.* from payers, lateral ${formAddressee('payers.id')} addressee where payers.id = ${id}`.execute(
    db,
  );
  const {
    recipient_name: name,
    recipient_postal_code: postal_code,
    recipient_address: address,
    is_owner,
  } = present(rows[0]);
  return { to: { name, postal_code, address }, isOwner: is_owner };
}

/** Only a form that is posted to its owner has the whole number. Any other has what the personal page shows. */
export async function mandateFormsPdf(
  ctx: Context,
  payers: readonly Row<'payers'>[],
  printedBy: 'office' | 'family',
): Promise<Download> {
  const settings = await loadDebitSettings(ctx);
  if (!settings) throw conflict('口座振替の委託者コードが未設定のため、依頼書を作成できません。');
  const { name, postal_code, address, phone } = await profileInUse(ctx);
  if (address === null) throw conflict('返送先になる請求元の住所が未登録のため、依頼書を作成できません。');
  const { collector_code, collector_name } = settings;
  const collector = { name, postal_code, address, phone, collector_code, collector_name };

  const forms: MandateForm[] = [];
  for (const payer of payers) {
    const { to, isOwner } = await addresseeOf(ctx, payer.id);
    const mandate = await mandateOfPayer(ctx.db, payer.id);
    if (!mandate?.step) throw conflict(`${to.name} 様の口座は依頼中ではないため、依頼書を作成できません。`);
    const { bank_code, branch_code, account_type, account_number, holder, customer_no, rejection } = mandate;
    const [bank] = await banksMatching(bank_code);
    const [branch] = hasYuchoSymbol(mandate) ? [] : await branchesMatching(bank_code, branch_code);
    const masked = printedBy === 'family' || !isOwner;
    forms.push({
      ...{ collector, to, bank_code, branch_code, account_type, holder, customer_no, rejection },
      account_number: masked ? account_number.slice(-3) : account_number,
      masked,
      bank_name: bank?.name ?? '',
      branch_name: branch?.name ?? '',
      debit_day: debitDayInWords(settings),
      printed_on: ctx.today,
      posted: printedBy === 'office',
    });
  }
  const title = `口座振替依頼書_${ctx.today}`;
  return { filename: `${title}.pdf`, body: pdfOf(forms, 'mandateForm', title, ctx.now) };
}

export const printMandateForms = implement(
  api.printMandateForms,
  async (ctx, { payer_ids }) => {
    const payers = [];
    for (const id of unique(payer_ids)) payers.push(await find(ctx, 'payers', id));
    for (const { id } of payers) ctx.audit({ subject: { table: 'payers', id } });
    return mandateFormsPdf(ctx, payers, 'office');
  },
  { transaction: 'snapshot' },
);
