// Why an application cannot be made now. Each is a 410 with the number to ring.
import { AWAITING_ACCEPTANCE } from '@shared/enums/contracts';
import { CanQrEntry, SystemStatus } from '@shared/enums/office';
import { withNumberToRing } from '@shared/wording/ring-us';
import type { PublicContext } from '@server/core/context';
import { conflict, Refusal } from '@server/core/refusal';
import type { CustomerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { contactOf } from '@server/modules/office/company/contact';
import { currentEntry, lapsed, type Entry } from './entries';

export const OLD_POSTER =
  'このQRコード（申込コード）は、新しいものに変わりました。病院・施設の窓口で、新しいポスターをお確かめください。';
export const DEAD_LINK =
  'このリンクは、有効期限が切れたか、お手続きがすでに済んでいます。お済みでない場合は、新しいリンクをお送りしますので、ご連絡ください。';
export const NOT_BY_PHONE = 'ただいま、スマートフォンからのお申込みをお受けしておりません。';

export async function closed({ db }: PublicContext, companyId: number, why: string): Promise<Refusal> {
  return new Refusal(410, withNumberToRing(why, (await contactOf(db, companyId)).phone));
}

export async function requireRunning(ctx: PublicContext, companyId: number): Promise<void> {
  const { system_status, stop_notice } = await ctx.db
    .selectFrom('companies')
    .select(['system_status', 'stop_notice'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  if (system_status !== SystemStatus.running)
    throw await closed(
      ctx,
      companyId,
      `ただいま、お申込みの受付を一時休止しております。${stop_notice ?? ''}`,
    );
}

export async function requireOpenFacility(ctx: PublicContext, customer: Row<'customers'>): Promise<void> {
  const { company_id, retired, can_qr_entry } = customer;
  await requireRunning(ctx, company_id);
  if (retired) throw await closed(ctx, company_id, 'この施設でのお申込みの受付は、終了いたしました。');
  if (can_qr_entry !== CanQrEntry.enabled)
    throw await closed(ctx, company_id, 'この施設では、お申込みを病院・施設の窓口で承っております。');
}

export function customerOf({ db }: PublicContext, id: CustomerId): Promise<Row<'customers'>> {
  return db.selectFrom('customers').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export function awaitsContractor(contract: Row<'contracts'>): boolean {
  return contract.contractor_user_id === null && AWAITING_ACCEPTANCE.includes(contract.process_status);
}

/** The emergency admission that a link is for, as long as the link works. */
export async function admissionOf(
  ctx: PublicContext,
  { company_id, link_id }: Pick<Entry, 'company_id' | 'link_id'>,
): Promise<Row<'contracts'>> {
  const contract = await ctx.db
    .selectFrom('entry_links')
    .innerJoin('contracts', 'contracts.id', 'contract_id')
    .selectAll('contracts')
    .where('entry_links.id', '=', link_id)
    .where('expires_at', '>', ctx.now)
    .executeTakeFirst();
  if (!contract || !awaitsContractor(contract)) throw await closed(ctx, company_id, DEAD_LINK);
  return contract;
}

/** What let an entry start must still hold at each step. */
export async function requireStillOpen(ctx: PublicContext, entry: Entry): Promise<void> {
  if (entry.link_id !== null) await admissionOf(ctx, entry);
  if (entry.link_id !== null || entry.customer_id === null) return requireRunning(ctx, entry.company_id);

  await requireOpenFacility(ctx, await customerOf(ctx, entry.customer_id));
  const poster = await ctx.db
    .selectFrom('entry_codes')
    .select('retired_at')
    .where('id', '=', entry.entry_code_id)
    .executeTakeFirst();
  if (poster?.retired_at) throw await closed(ctx, entry.company_id, OLD_POSTER);
}

export async function unfinishedEntry(ctx: PublicContext, hold = false): Promise<Entry> {
  const entry = await currentEntry(ctx, hold);
  if (!entry) throw lapsed();
  if (entry.contract_id !== null) throw conflict('このお申込みは、すでに承っております。');
  await requireStillOpen(ctx, entry);
  return entry;
}
