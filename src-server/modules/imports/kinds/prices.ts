import { sql } from 'kysely';
import { ImportKind } from '@shared/api/imports/mappings';
import { groupBy, indexBy, present } from '@shared/kit/collections';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { groupOf } from '@shared/rules/exclusive-groups';
import { searchKey } from '@shared/japanese/text';
import { agreed, withoutRepeats } from '../agree';
import { addPriceDate, type Facility, type Menu, type Offer } from '../catalog';
import { requireSameThing } from '../codes';
import { outcomeOf, type Planned, type Reference } from '../plan';
import { noteRetired } from '../retired';
import type { Session } from '../session';
import { inSteps } from '../steps';
import { loadWithdrawn, RESTORE, staysWithdrawn, type IsWithdrawn } from '../withdrawn';
import * as cell from './cells';
import { planFacility } from './facilities';
import { clearable, defineKind, required, type RowOf } from './kind';
import * as words from './words';

const COLUMNS = {
  customer_code: required('施設コード', cell.code),
  customer_name: required('施設名', cell.text(100)),
  menu_code: required('メニューコード', cell.code),
  menu_name: required('メニュー名', cell.text(100)),
  kind: required('区分', words.menuKind),
  price_type: required('料金種別', words.priceType),
  unit_price: { ...required('単価', cell.yen(0, 9_999_999)), taxed: true as const },
  tax_category: required('税区分', words.taxCategory),
  valid_from: required('適用開始日', cell.date),
  service_name: clearable('サービス名', cell.text(100)),
  exclusive_group: clearable('択一グループ', cell.text(30)),
  restore: RESTORE,
};
type PriceRow = RowOf<typeof COLUMNS>;

export const prices = defineKind(
  ImportKind.prices,
  COLUMNS,
  async (session, { rows, rejected, incomplete }) => {
    const { ctx, report, catalog, doubts } = session;
    doubts.facilities.add(
      rejected.map(({ customer_code }) => customer_code),
      incomplete,
    );
    const menus = await planMenus(session, rows);
    await inSteps(
      ctx,
      '単価を確認中',
      [...groupBy(rows, ({ customer_code }) => customer_code)],
      async (step) => {
        const isWithdrawn = await loadWithdrawn(
          ctx,
          'prices',
          step.flatMap(([code, own]) =>
            own.map(({ menu_code, valid_from }) => [
              catalog.facilities.get(code)?.row.id,
              menus.get(menu_code)?.row.id,
              valid_from,
            ]),
          ),
        );
        for (const [code, ofFacility] of step) {
          const named = agreed(report, ofFacility, ['customer_name'], `同じ施設（${code}）`);
          const facility = planFacility(session, named);
          for (const [menuCode, ofMenu] of groupBy(ofFacility, ({ menu_code }) => menu_code)) {
            planOffer(session, facility, present(menus.get(menuCode)), ofMenu, isWithdrawn);
          }
        }
      },
    );
  },
);

async function planMenus(session: Session, rows: PriceRow[]): Promise<Map<string, Menu & { row: Planned }>> {
  const { ctx, report, plan, catalog } = session;
  const services: Map<string, Reference> = indexBy(
    await ctx.from('services').selectAll().execute(),
    ({ name }) => name,
  );
  const menus = new Map<string, Menu & { row: Planned }>();

  for (const [code, ofMenu] of groupBy(rows, ({ menu_code }) => menu_code)) {
    const row = agreed(
      report,
      ofMenu,
      ['kind', 'price_type', 'service_name', 'exclusive_group'],
      `同じメニュー（${code}）`,
    );
    const { kind, price_type, tax_category, exclusive_group, service_name: service } = row;
    const stored = catalog.menus.get(code)?.stored;
    if (stored) await checkChangeOfUse(session, stored, row);
    if (service && !services.has(service))
      services.set(service, plan.put('services', undefined, { name: service }));

    const name = stored?.name ?? row.menu_name;
    const service_id = typeof service === 'string' ? services.get(service) : service;
    const planned = plan.put(
      'menus',
      stored,
      { kind, price_type, service_id, exclusive_group },
      { code, name, tax_category },
    );
    const group = groupOf({
      price_type,
      is_diaper: stored?.is_diaper ?? false,
      exclusive_group: exclusive_group === undefined ? (stored?.exclusive_group ?? null) : exclusive_group,
    });
    const ofService = service === undefined ? (stored?.service_id ?? null) : (service_id?.id ?? service);
    const menu = { row: planned, stored, code, name, kind, price_type, group, service_id: ofService };
    menus.set(code, menu);
    catalog.menus.set(code, menu);
  }
  return menus;
}

async function checkChangeOfUse(
  { ctx, report }: Session,
  stored: NonNullable<Menu['stored']>,
  row: PriceRow,
): Promise<void> {
  if (stored.kind === row.kind && stored.price_type === row.price_type) return;
  const { rows } = await sql<{ used: boolean }>`
    select exists (select from contract_details where menu_id = ${stored.id})
      or exists (select from distributions where menu_id = ${stored.id}) used`.execute(ctx.db);
  if (!rows[0]?.used) return;
  const fixedAs = (label: string): string =>
    `メニュー ${stored.code} は「${label}」として利用されているため変更できません。別のメニューコードにしてください`;
  if (stored.kind !== row.kind) report.error(row, 'kind', fixedAs(MenuKind.labelOf(stored.kind)));
  if (stored.price_type !== row.price_type)
    report.error(row, 'price_type', fixedAs(PriceType.labelOf(stored.price_type)));
}

function planOffer(
  { report, plan }: Session,
  facility: Facility & { row: Planned },
  menu: Menu & { row: Planned },
  rows: [PriceRow, ...PriceRow[]],
  isWithdrawn: IsWithdrawn,
): void {
  const { menu_name } = agreed(report, rows, ['menu_name'], `同じ施設・メニュー（${menu.code}）`);
  const offer: Offer = facility.offers.get(menu.code) ?? { storedPrices: new Map(), pricedFrom: null };
  facility.offers.set(menu.code, offer);
  const owners = { customer_id: facility.row, menu_id: menu.row };
  const shown = offer.stored?.name ?? menu.name;
  requireSameThing(report, rows[0], 'menu_code', searchKey(menu_name) === searchKey(shown), shown);
  offer.name = menu_name;
  const name = menu_name === shown ? undefined : menu_name === menu.name ? null : menu_name;
  const offered = plan.put('customer_menus', offer.stored, { ...owners, name });

  const keys = ['customer_code', 'menu_code', 'valid_from'] as const;
  for (const row of withoutRepeats(report, rows, keys, ['unit_price', 'tax_category'])) {
    const { valid_from, unit_price, tax_category } = row;
    const stored = offer.storedPrices.get(valid_from);
    if (
      !stored &&
      isWithdrawn(facility.row.id, menu.row.id, valid_from) &&
      staysWithdrawn(report, row, 'valid_from', '単価')
    ) {
      report.count(row, 'unchanged');
      continue;
    }
    const price = plan.put('prices', stored, {
      ...owners,
      valid_from,
      unit_price,
      tax_category,
    });
    if (price.outcome === 'added') noteRetired(report, row, facility, menu);
    addPriceDate(offer, valid_from);
    report.count(row, outcomeOf(price, facility.row, menu.row, offered));
  }
}
