// What would make an accepted application a wrong bill. A clerk must write down why it is not.
import { sql, type SqlBool } from 'kysely';
import { present } from '@shared/kit/collections';
import { AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import { formatYen } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { loadPricing, type Pricing } from '@server/modules/masters/tariffs/quote';
import { priceOn } from '@server/modules/masters/tariffs/tariff';
import { totalWithTax } from '@server/modules/masters/tariffs/tax';
import { consentOf } from '../stay/consents';
import type { Stay } from '../stay/stay';

/** A price or a menu may have changed since the family read these lines, one for each menu. */
export function notAgreed(
  agreed: string,
  { details }: Stay,
  { tariff, terms }: Omit<Pricing, 'today'>,
): string[] {
  return details.flatMap(({ menu_id, start_on }) => {
    const price = priceOn(tariff, menu_id, start_on);
    if (!price) return [];
    const { name } = present(tariff.menus.get(menu_id));
    const yen = formatYen(totalWithTax([{ ...price, amount: price.unit_price }], terms).total);
    const isAgreed = agreed.split('\n').some((line) => line.startsWith(name) && line.includes(` ${yen}`));
    return isAgreed ? [] : `「${name}」${yen}は、ご家族が同意した料金にありません`;
  });
}

/** A nurse and the family may each have entered one arrival, under two records. */
async function namesakeStays(ctx: Context, contract: Row<'contracts'>): Promise<string[]> {
  const { customer_id, user_id, start_on, end_on } = contract;
  const others = await ctx
    .from('contracts')
    .innerJoin('people as other', 'other.id', 'user_id')
    .innerJoin('people as applicant', (join) => join.on('applicant.id', '=', user_id))
    .select('contract_no')
    .where((eb) => eb.and({ customer_id, process_status: ProcessStatus.accepted }))
    .where(
      sql<SqlBool>`other.id <> applicant.id and coalesce(other.birthday = applicant.birthday, true)
        and (other.name_key = nullif(applicant.name_key, '') or other.kana_key = nullif(applicant.kana_key, ''))
        and daterange(start_on, end_on, '[]') && daterange(${start_on}::date, ${end_on}::date, '[]')`,
    )
    .execute();
  return others.map(({ contract_no }) => `同じ法人に、同名の方の契約 ${contract_no} が同じ期間であります`);
}

export async function doubtsAboutAccepting(
  ctx: Context,
  contract: Row<'contracts'>,
  stay: Stay,
): Promise<string[]> {
  if (!AWAITING_ACCEPTANCE.includes(contract.process_status)) return [];
  const consent = await consentOf(ctx.db, contract);
  const pricing = await loadPricing(ctx, contract.customer_id);
  return [
    ...(await namesakeStays(ctx, contract)),
    ...(consent ? notAgreed(consent.prices, stay, pricing) : []),
  ];
}

/** For an acceptance that came with no reason of its own. */
export async function requireNoDoubt(
  ctx: Context,
  contract: Row<'contracts'>,
  stay: Stay,
  field: string,
): Promise<void> {
  const doubts = await doubtsAboutAccepting(ctx, contract, stay);
  if (doubts.length > 0) throw invalid(field, `${doubts.join('。')}。確かめたことを理由に入力してください`);
}
