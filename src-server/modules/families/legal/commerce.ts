// 特定商取引法に基づく表記. Whatever the product knows is read from it, so that the page cannot fall behind.
import { sql } from 'kysely';
import type { LegalSection } from '@shared/api/families/legal';
import type { Disclosure } from '@shared/api/office/disclosure';
import { MenuKind, PaymentType, PriceType } from '@shared/enums/billing';
import { formatAddress, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { TRAITS } from '@shared/rules/payment-traits';
import { STANDARD_REFUND_POLICY } from '@shared/wording/standard-policies';
import type { PublicContext } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { loadFeeNotes } from '@server/modules/masters/tariffs/conditions';
import { loadRates, rateOn, type Tariff } from '@server/modules/masters/tariffs/tariff';
import { totalWithTax } from '@server/modules/masters/tariffs/tax';
import type { BillingTerms } from '@server/modules/office/company/billing-terms';
import { whenToPay } from '@server/modules/office/company/family-wording';
import { debitDayInWords, loadDebitSettings } from '@server/modules/collection/debits/settings';
import { familyPaymentTypes } from '@server/modules/office/company/payment-types';

type Reader = PublicContext & { companyId: number };
type Rates = Pick<Tariff, 'rates'>;

const ON_REQUEST = 'ご請求があれば、遅滞なくお知らせします。';

/** Who the company is and how to reach it. Both pages have these. */
export function sellerFacts(profile: Row<'company_masters'>, disclosure: Disclosure): Record<string, string> {
  const hours = disclosure.phone_hours === null ? '' : `（受付時間 ${disclosure.phone_hours}）`;
  return {
    事業者の名称: profile.name,
    '代表者・責任者': disclosure.representative ?? ON_REQUEST,
    所在地: (profile.address && formatAddress(profile.postal_code, profile.address)) ?? ON_REQUEST,
    電話番号: profile.phone === null ? ON_REQUEST : formatPhone(profile.phone) + hours,
    メールアドレス: disclosure.contact_email ?? ON_REQUEST,
  };
}

/** Today's daily plans, from the cheapest to the dearest. No facility is named. */
async function priceRange(
  { db, companyId, today }: Reader,
  rates: Rates,
  terms: BillingTerms,
): Promise<string[]> {
  const { rows } = await sql<Pick<Row<'prices'>, 'unit_price' | 'tax_category'>>`
    select distinct unit_price, tax_category from (
      select distinct on (customer_id, menu_id) unit_price, prices.tax_category
      from prices join customer_menus using (company_id, customer_id, menu_id)
        join menus on menus.id = menu_id join customers on customers.id = customer_id
      where prices.company_id = ${companyId} and valid_from <= ${today}
        and menus.kind = ${MenuKind.base} and menus.price_type = ${PriceType.daily}
        and not (customer_menus.retired or menus.retired or customers.retired)
      order by customer_id, menu_id, valid_from desc) offered`.execute(db);
  if (rows.length === 0) return [];
  const prices = rows.map(
    ({ unit_price: amount, tax_category }) =>
      totalWithTax([{ amount, tax_rate: rateOn(rates, tax_category, today) ?? 0 }], terms).total,
  );
  const ends = new Set([Math.min(...prices), Math.max(...prices)]);
  return [`日額の基本プランは、1日 ${[...ends].map(formatYen).join('〜')}（税込）です。`];
}

export async function commerceSections(
  ctx: Reader,
  terms: BillingTerms,
  disclosure: Disclosure,
): Promise<LegalSection[]> {
  const rates = { rates: await loadRates(ctx) };
  const methods = (await familyPaymentTypes(ctx, ctx.companyId)).filter(
    (type) => type !== PaymentType.consolidated,
  );
  const fees = await loadFeeNotes(ctx, { tariff: rates, terms });
  const debits = await loadDebitSettings(ctx);
  const sections: Record<string, string | string[]> = {
    ...sellerFacts(terms.profile, disclosure),
    サービスの内容: '入院・入所中の方に、衣類、タオル、日用品などをご提供します（入院セット）。',
    料金: [
      ...(await priceRange(ctx, rates, terms)),
      '料金は、施設とプラン、オプションにより異なります。施設のポスターとお申込みの画面に、税込で表示します。',
    ],
    料金のほかにかかる費用: [
      ...fees.map(({ words }) => words),
      ...(methods.some((type) => TRAITS[type].byTransfer)
        ? ['銀行振込の手数料は、お客様のご負担です。']
        : []),
      'このサイトのご利用にかかる通信料は、お客様のご負担です。',
    ],
    お支払い方法: methods.map(PaymentType.labelOf).join('、'),
    お支払いの時期: [
      whenToPay(terms.profile),
      ...(debits === null ? [] : [`口座振替は、${debitDayInWords(debits)}に引き落とします。`]),
      ...(methods.includes(PaymentType.card)
        ? ['クレジットカードは、お支払いの手続きをされたとき、または事前にお知らせした日に決済します。']
        : []),
    ],
    サービスの開始と期間:
      'お申込みの際に選んだご利用開始日から、ご利用の施設でご提供します。終了のご連絡をいただくまで続きます。',
    '解約・返品・返金': [
      '退院・退所やご利用の中止は、施設の職員か当社へお知らせください。',
      ...(disclosure.refund_policy ?? STANDARD_REFUND_POLICY).split('\n').filter(Boolean),
    ],
  };
  return Object.entries(sections).map(([heading, lines]) => ({ heading, lines: [lines].flat() }));
}
