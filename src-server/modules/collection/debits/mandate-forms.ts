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
import type { Row } from '@server/db/schema';
import { loadAddressees } from '@server/modules/billing/payers/addressees';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';
import type { MandateForm } from './draw-mandate-form';
import { debitDayInWords, loadDebitSettings } from './settings';

/** The contractor, or failing an address whoever gets the bills. `isOwner` is false if that may be someone else. */
async function addresseeOf(
  { db }: Context,
  { id, contract_id }: Row<'payers'>,
): Promise<{ to: MandateForm['to']; isOwner: boolean }> {
  const contractor = await db
    .selectFrom('contracts')
    .innerJoin('people', 'people.id', 'contractor_user_id')
    .select(['name', 'postal_code', 'address'])
    .where('contracts.id', '=', contract_id)
    .where('died_on', 'is', null)
    .where('address', 'is not', null)
    .executeTakeFirst();
  if (contractor) return { to: contractor, isOwner: true };
  const party = present((await loadAddressees(db, [id]))[0]);
  return {
    to: {
      name: party.recipient_name,
      postal_code: party.recipient_postal_code,
      address: party.recipient_address,
    },
    isOwner: contract_id === null,
  };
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
    const { to, isOwner } = await addresseeOf(ctx, payer);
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
