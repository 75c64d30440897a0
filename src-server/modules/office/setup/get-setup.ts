import { sql, type SqlBool } from 'kysely';
import { getPosterPdf } from '@shared/api/masters/price-lists';
import * as api from '@shared/api/office/setup';
import { MenuKind } from '@shared/enums/billing';
import { CanQrEntry } from '@shared/enums/office';
import type { Context } from '@server/core/context';
import type { OwnedTable } from '@server/core/scope';
import { implement } from '@server/core/use-case';
import { loadBillingTerms } from '../company/billing-terms';
import { canSms } from '../outbox/queue-sms';
import { gapsIn, loadDisclosure } from '../company/disclosure';
import { takesCards } from '../company/served-site';

async function has(ctx: Context, table: OwnedTable, condition = sql<SqlBool>`true`): Promise<boolean> {
  const found = await ctx
    .from(table)
    .select(sql`1`.as('one'))
    .where(condition)
    .limit(1)
    .execute();
  return found.length > 0;
}

const takesQrEntry = sql<SqlBool>`not customers.retired and customers.can_qr_entry = ${CanQrEntry.enabled}`;

/** Why no poster would lead to an application, printed or not. */
async function obstacleToEntry(ctx: Context): Promise<string | null> {
  if (!canSms(ctx.app.settings))
    return 'SMSの送信設定（Twilio）がないため、QRコードからは申し込めません。サーバーの管理者にご依頼ください。';
  return (await has(ctx, 'customers', sql`not retired`)) && !(await has(ctx, 'customers', takesQrEntry))
    ? 'QR申込みを受け付ける法人がありません。法人の編集画面で「QR申込み」を変更してください。'
    : null;
}

/** Nothing is ticked by hand: a step is done when its data is there, however it came. */
export const getSetup = implement(api.getSetup, async (ctx) => {
  const { profile, closed } = await loadBillingTerms(ctx);
  const facility = await ctx
    .from('customers')
    .select(['id', 'code', 'name'])
    .where('retired', '=', false)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  const isPlan = sql<SqlBool>`menus.kind = ${MenuKind.base} and not menus.retired`;
  const { registration_number, postal_code, address, phone, bank_account } = profile;

  const entry_obstacle = await obstacleToEntry(ctx);

  const done = {
    issuer: [registration_number, postal_code, address, phone, bank_account].every((value) => value !== null),
    menus: await has(ctx, 'menus', isPlan),
    facility: facility !== undefined,
    wards: await has(ctx, 'wards', sql`not retired`),
    prices: await has(
      ctx,
      'customer_menus',
      sql`not retired and exists (select from menus where id = menu_id and ${isPlan})`,
    ),
    accounts: await has(ctx, 'accounts', sql`customer_id is not null and disabled_at is null`),
    poster:
      entry_obstacle === null &&
      (await has(
        ctx,
        'audit_log',
        sql`action = ${getPosterPdf.name} and subject_id in (select id from customers where ${takesQrEntry})`,
      )),
  };
  const stage: api.Setup['stage'] = closed ? 'running' : (await has(ctx, 'contracts')) ? 'started' : 'empty';
  const disclosure_gaps = (await takesCards(ctx, ctx.companyId))
    ? gapsIn(profile, await loadDisclosure(ctx))
    : [];
  return {
    data: { stage, done, entry_obstacle, disclosure_gaps, issuer_id: profile.id, facility: facility ?? null },
  };
});
