import * as api from '@shared/api/office/accounts';
import type { Context } from '@server/core/context';
import { pickedId } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { canMail } from '../../outbox/queue-mail';
import { endPasswordLinks, issuePasswordLink, mailPasswordLink } from '../password-links';
import { accountToChange, ADDRESS_CONSTRAINTS, checkGrant } from './rights';
import { assignWards, wardsInWords } from './wards';

export const inviteAccount = implement(
  api.inviteAccount,
  async (ctx, { ward_ids, ...given }) => {
    const customer_id = await pickedId(ctx, 'customers', given.customer_id, 'customer_id');
    const fields = { ...given, customer_id: customer_id ?? ctx.actor.customerId };
    await checkGrant(ctx, { ...fields, ward_ids });

    const account = await ctx.db
      .insertInto('accounts')
      .values({ ...fields, company_id: ctx.companyId })
      .returningAll()
      .executeTakeFirstOrThrow();
    const { id, role } = account;
    await assignWards(ctx, id, ward_ids);
    ctx.audit({
      subject: { table: 'accounts', id },
      after: { ...fields, wards: await wardsInWords(ctx, id, role) },
    });
    return { data: await deliverLink(ctx, account) };
  },
  { showsSecret: true, constraints: ADDRESS_CONSTRAINTS },
);

export const sendPasswordLink = implement(
  api.sendPasswordLink,
  async (ctx, { id }) => {
    const account = await accountToChange(ctx, id, null);
    if (id === ctx.actor.accountId)
      throw conflict('ご自身のパスワードは、パスワード変更の画面で変更します。');
    if (account.disabled_at !== null) throw conflict('無効のアカウントです。先に有効にしてください。');
    await endPasswordLinks(ctx.db, id);
    ctx.audit({ subject: { table: 'accounts', id } });
    return { data: await deliverLink(ctx, account) };
  },
  { showsSecret: true },
);

/** By mail if there is any. Otherwise the administrator hands it over. */
async function deliverLink(ctx: Context, account: Row<'accounts'>): Promise<api.Invitation> {
  const purpose = account.password_hash === null ? 'invitation' : 'reset';
  const byMail = canMail(ctx.app.settings);
  const { link, expires_at } = await (byMail ? mailPasswordLink : issuePasswordLink)(ctx, account, purpose);
  return { id: account.id, link: byMail ? null : link, expires_at: expires_at.toISOString() };
}
