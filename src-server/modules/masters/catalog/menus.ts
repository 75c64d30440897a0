import { sql } from 'kysely';
import * as api from '@shared/api/masters/catalog';
import { MenuKind, PriceType, TaxCategory } from '@shared/enums/billing';
import { groupOf } from '@shared/rules/exclusive-groups';
import { implementMaster, taken } from '@server/core/master';
import { find } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';

const isUsed = sql<boolean>`(
  exists (select from contract_details where menu_id = menus.id) or exists (select from distributions where menu_id = menus.id))`;

const FIXED = '契約で使われているため、変更できません';

export const menus = implementMaster(api.menus, {
  table: 'menus',
  searched: ['name', 'code'],
  sorts: { code: 'code', name: 'name' },
  rows: (query) =>
    query
      .leftJoin('services', 'services.id', 'menus.service_id')
      .leftJoin('units', 'units.id', 'menus.unit_id')
      .leftJoin('types', 'types.id', 'menus.type_id')
      .selectAll('menus')
      .select([
        'services.name as service_name',
        'units.name as unit_name',
        'types.name as type_name',
        isUsed.as('used'),
      ])
      .execute(),
  csv: {
    メニューコード: (row) => row.code,
    メニュー名: (row) => row.name,
    サービス名: (row) => row.service_name,
    区分: (row) => MenuKind.labelOf(row.kind),
    料金種別: (row) => PriceType.labelOf(row.price_type),
    税区分: (row) => TaxCategory.labelOf(row.tax_category),
    単位: (row) => row.unit_name,
    種類: (row) => row.type_name,
    択一グループ: groupOf,
  },
  references: { service_id: 'services', unit_id: 'units', type_id: 'types' },
  constraints: {
    menus_company_id_code_key: taken('code', 'コード'),
    menus_price_type_is_fixed: ['price_type', FIXED],
  },
  async beforeSave(ctx, { kind }, stored) {
    if (!stored || stored.kind === kind) return;
    if (await ctx.from('menus').select('id').where('id', '=', stored.id).where(isUsed).executeTakeFirst())
      throw invalid('kind', FIXED);
  },
});

export const getMenuPrices = implement(api.getMenuPrices, async (ctx, { id }) => {
  await find(ctx, 'menus', id);
  const { tax_basis } = await loadBillingTerms(ctx);
  const prices = await ctx
    .from('prices')
    .innerJoin('customers', 'customers.id', 'prices.customer_id')
    .innerJoin('customer_menus as offer', (join) =>
      join
        .onRef('offer.customer_id', '=', 'prices.customer_id')
        .onRef('offer.menu_id', '=', 'prices.menu_id'),
    )
    .distinctOn('customers.code')
    .select([
      'offer.id',
      'offer.retired',
      'prices.customer_id',
      'customers.name as customer_name',
      'valid_from',
      'unit_price',
      'tax_category',
    ])
    .where('prices.menu_id', '=', id)
    .orderBy('customers.code')
    .orderBy(sql`valid_from > ${ctx.today}, abs(valid_from - ${ctx.today}::date)`)
    .execute();
  return { data: prices.map((price) => ({ ...price, tax_basis })) };
});
