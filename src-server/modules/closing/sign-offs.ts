// A sign-off keeps a digest of each contract's charges. Whether it still stands is worked out by comparing, so
// no way of changing a month can slip past it, and an entry that is undone leaves it standing.
import { createHash } from 'node:crypto';
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { ChargeLine } from '@shared/api/invoice-parts';
import { indexBy } from '@shared/collections';
import { Attention } from '@shared/enums/contracts';
import type { Month } from '@shared/japanese/calendar';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '../../core/context';
import { isAccepted, NEEDS_ATTENTION, staysIn } from '../contracts/contract-conditions';
import type { ContractBill } from './bill-contracts';
import type { Checks } from './checks';

type Charged = Pick<ChargeLine, 'menu_id' | 'from_on' | 'to_on' | 'tax_rate' | 'amount'>;

/** Undefined for a month with no charges, which a sign-off does not list. */
export function digestOf(lines: readonly Charged[]): string | undefined {
  if (lines.length === 0) return undefined;
  const facts = lines.map((line) =>
    [line.menu_id, line.from_on, line.to_on, line.tax_rate, line.amount].join(),
  );
  return createHash('sha256').update(facts.sort().join(' ')).digest('base64url').slice(0, 12);
}

/** For a row of `customers`. */
export function hadUsersIn(month: Month): RawBuilder<SqlBool> {
  // The offset keeps this a probe for each facility, which stops at its first user.
  return sql`exists (
    select from contracts where customer_id = customers.id and ${isAccepted} and ${staysIn(month)} offset 0)`;
}

/** Compares the bills of a close's preview with what their facilities signed for. */
export async function watchSignOffs(
  ctx: Context,
  month: Month,
): Promise<{ see: (bills: readonly ContractBill[]) => void; report: (checks: Checks) => Promise<void> }> {
  const rows = await ctx.from('sign_offs').selectAll().where('month', '=', month).execute();
  const signed = indexBy(
    rows.map(({ digests, ...row }) => ({ ...row, unseen: new Map(Object.entries(digests)), changed: 0 })),
    ({ customer_id }) => customer_id,
  );

  function see(bills: readonly ContractBill[]): void {
    for (const { contract, lines } of bills) {
      const signOff = signed.get(contract.customer_id);
      if (!signOff || !contract.accepted) continue;
      const charges = lines.map(({ line }) => line).filter(({ adjustment }) => !adjustment);
      signOff.changed += Number(signOff.unseen.get(String(contract.id)) !== digestOf(charges));
      signOff.unseen.delete(String(contract.id));
    }
  }

  async function report(checks: Checks): Promise<void> {
    // The facility signs for its applications too, and this close does not bill them.
    const waiting = await ctx
      .from('contracts')
      .select(['id', 'customer_id'])
      .where(NEEDS_ATTENTION[Attention.application])
      .execute();
    for (const { id, customer_id } of waiting) signed.get(customer_id)?.unseen.delete(String(id));

    const facilities = await ctx
      .from('customers')
      .select(['id', 'name'])
      .select(hadUsersIn(month).as('used'))
      .orderBy('code')
      .execute();
    for (const { id, name, used } of facilities) {
      const signOff = signed.get(id);
      const changed = signOff ? signOff.changed + signOff.unseen.size : 0;
      const item = { contract_id: null, customer_id: id, label: name };
      if (!signOff && used) checks.add('not_signed', [{ ...item, detail: '' }]);
      if (signOff && changed > 0) {
        const detail = `${formatInstant(signOff.signed_at)} の確認の後、${changed}人の料金が変わりました`;
        checks.add('changed_since_signed', [{ ...item, detail }]);
      }
    }
  }
  return { see, report };
}
