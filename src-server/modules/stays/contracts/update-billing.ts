import * as api from '@shared/api/stays/contracts';
import type { PaymentType } from '@shared/enums/billing';
import { BillRecipient, MandateStatus } from '@shared/enums/contracts';
import { needsPaper } from '@shared/rules/payment-traits';
import type { AuditNote, Context } from '@server/core/context';
import { differences, findToChange, saveChanges } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { ContractId } from '@server/db/known';

export const updateBilling = implement(
  api.updateBilling,
  async (ctx, { id, version, paperless, ...fields }) => {
    const contract = await findToChange(ctx, 'contracts', id, version);
    requirePaperForSlips(fields.payment_type, paperless);
    const columns = { ...billingColumns(fields), paperless };
    await saveChanges(ctx, 'contracts', contract.id, columns);
    const changed = differences(contract, columns);
    const mandate = await replaceMandate(ctx, contract.id, fields.mandate);

    ctx.audit({
      subject: { table: 'contracts', id },
      personId: contract.user_id,
      before: { ...changed.before, ...mandate.before },
      after: { ...changed.after, ...mandate.after },
    });
    return { data: { id } };
  },
);

export function requirePaperForSlips(paymentType: PaymentType, paperless: boolean): void {
  if (paperless && needsPaper(paymentType))
    throw invalid('paperless', 'コンビニ払いには払込票が必要なため、郵送は止められません');
}

/** Another recipient's name and address are kept only while bills go there. */
export function billingColumns(fields: api.BillingFields): Omit<api.BillingFields, 'mandate'> {
  const { payment_type, bill_recipient, recipient_name, recipient_postal_code, recipient_address, note } =
    fields;
  if (bill_recipient !== BillRecipient.other) {
    return {
      payment_type,
      bill_recipient,
      note,
      recipient_name: null,
      recipient_postal_code: null,
      recipient_address: null,
    };
  }
  if (recipient_name === null) throw invalid('recipient_name', '入力してください');
  return { payment_type, bill_recipient, note, recipient_name, recipient_postal_code, recipient_address };
}

/** Returns the change for the action log, which keeps only the end of an account number. */
export async function replaceMandate(
  { db, companyId }: Context,
  contractId: ContractId,
  mandate: api.BillingFields['mandate'],
): Promise<Pick<AuditNote, 'before' | 'after'>> {
  const old = await db
    .deleteFrom('mandates')
    .where('contract_id', '=', contractId)
    .returningAll()
    .executeTakeFirst();
  if (mandate)
    await db
      .insertInto('mandates')
      .values({ ...mandate, company_id: companyId, contract_id: contractId })
      .execute();

  const logged = (account: typeof mandate | undefined): object => ({
    mandate: account
      ? `${account.bank_code}-${account.branch_code} ****${account.account_number.slice(-3)} ${account.holder} ${MandateStatus.labelOf(account.status)}`
      : null,
  });
  return differences(logged(old), logged(mandate));
}
