import { sql } from 'kysely';
import * as api from '@shared/api/masters/offers';
import { findActive, taken } from '@server/core/master';
import { differences, find, findToChange, saveChanges } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { requireNear } from './price-change';

/** A name that is the menu's own is not stored, so that it follows the menu when that is renamed. */
const localName = (menu: Row<'menus'>, name: string): string | null => (name === menu.name ? null : name);

export const createCustomerMenu = implement(
  api.customerMenus.create,
  async (ctx, { customer_service_id, menu_id, name, description, ...price }) => {
    const service = await findActive(ctx, 'customer_services', customer_service_id, 'customer_service_id');
    const menu = await findActive(ctx, 'menus', menu_id, 'menu_id');
    const { customer_id } = service;
    await findActive(ctx, 'customers', customer_id, 'customer_service_id');
    if (menu.service_id !== service.service_id)
      throw invalid('menu_id', 'このサービスのメニューではありません');
    requireNear(price.valid_from, ctx.today);

    const owners = { company_id: ctx.companyId, customer_id, menu_id };
    const { id } = await ctx.db
      .insertInto('customer_menus')
      .values({ ...owners, name: localName(menu, name), description })
      .returning('id')
      .executeTakeFirstOrThrow();
    await ctx.db
      .insertInto('prices')
      .values({ ...owners, ...price })
      .execute();
    ctx.audit({ subject: { table: 'customer_menus', id }, after: { name, description, ...price } });
    return { data: { id } };
  },
  { constraints: { customer_menus_company_id_customer_id_menu_id_key: taken('menu_id', 'メニュー') } },
);

export const updateCustomerMenu = implement(
  api.customerMenus.update,
  async (ctx, { id, version, name, description }) => {
    const stored = await findToChange(ctx, 'customer_menus', id, version);
    const menu = await find(ctx, 'menus', stored.menu_id);
    await saveChanges(ctx, 'customer_menus', id, { name: localName(menu, name), description });
    ctx.audit({
      subject: { table: 'customer_menus', id },
      ...differences({ ...stored, name: stored.name ?? menu.name }, { name, description }),
    });
    return { data: { id } };
  },
);

export const getMenusToOffer = implement(api.getMenusToOffer, async (ctx, { id: asked }) => {
  const { id } = await find(ctx, 'customers', asked);
  const data = await ctx
    .from('menus')
    .leftJoin('services', 'services.id', 'menus.service_id')
    .leftJoin('customer_services as own', (join) =>
      join
        .on('own.customer_id', '=', id)
        .on(sql<boolean>`own.service_id is not distinct from menus.service_id`),
    )
    .select(['menus.id', 'code', 'menus.name', 'kind', 'price_type', 'menus.service_id'])
    .select(['services.name as service_name', 'own.id as customer_service_id'])
    .where(
      sql<boolean>`not menus.retired and not coalesce(own.retired, services.retired, false)
        and not exists (select from customer_menus where customer_id = ${id} and menu_id = menus.id)`,
    )
    .orderBy('kind')
    .orderBy('code')
    .execute();
  return { data };
});
