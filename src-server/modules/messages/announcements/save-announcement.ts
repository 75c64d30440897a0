import * as api from '@shared/api/messages/announcements';
import { Reach, Timing } from '@shared/enums/announcements';
import { dateInJapan, instantInJapan } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { differences, find, findToChange, saveChanges } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { insertMany } from '@server/db/bulk';
import type { CustomerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { checkedCustomers, customersOf, tellReaders } from './audience';

type Values = Pick<
  Row<'announcements'>,
  'title' | 'body' | 'to_office' | 'to_staff' | 'to_families' | 'reach' | 'publish_at' | 'expires_on'
>;

/** `outSince` is when it went out, if it has and has not been withdrawn. */
function publishTime(
  { now }: Context,
  { timing, publish_on, publish_time }: api.AnnouncementFields,
  outSince: Date | null,
): Date | null {
  if (timing === Timing.now) return outSince ?? now;
  if (outSince)
    throw invalid('timing', 'すでに公開されています。下書きや予約に戻すには、先に取り下げてください');
  if (timing === Timing.draft) return null;
  if (publish_on === null) throw invalid('publish_on', '入力してください');
  if (publish_time === null) throw invalid('publish_time', '選択してください');
  const time = instantInJapan(publish_on, publish_time);
  if (time <= now) throw invalid('publish_on', 'これから先の日時を指定してください');
  return time;
}

async function checked(
  ctx: Context,
  fields: api.AnnouncementFields,
  outSince: Date | null,
): Promise<[Values, CustomerId[]]> {
  const { title, body, to_office, to_staff, to_families, reach, expires_on } = fields;
  const customerIds = await checkedCustomers(ctx, fields);
  const publish_at = publishTime(ctx, fields, outSince);
  // A draft may be unfinished.
  if (publish_at) {
    if (!to_office && !to_staff && !to_families) throw invalid('to_staff', '宛先を1つ以上選んでください');
    if (reach === Reach.chosen && customerIds.length === 0)
      throw invalid('customer_ids', '法人を1つ以上選んでください');
    if (expires_on !== null && expires_on < dateInJapan(publish_at))
      throw invalid('expires_on', '公開日以降の日付を入力してください');
  }
  return [{ title, body, to_office, to_staff, to_families, reach, publish_at, expires_on }, customerIds];
}

const logged = (values: Values, customerIds: readonly CustomerId[]): object => ({
  ...values,
  publish_at: values.publish_at?.toISOString() ?? null,
  customer_ids: customerIds.join() || null,
});

const isAhead = ({ now }: Context, { publish_at }: Values): boolean =>
  publish_at !== null && publish_at > now;

async function addressAndTell(
  ctx: Context,
  announcement_id: number,
  customerIds: readonly CustomerId[],
): Promise<void> {
  const { db, companyId: company_id } = ctx;
  await db.deleteFrom('announcement_customers').where('announcement_id', '=', announcement_id).execute();
  await insertMany(
    db,
    'announcement_customers',
    customerIds.map((customer_id) => ({ company_id, announcement_id, customer_id })),
  );
  await tellReaders(db, await find(ctx, 'announcements', announcement_id), ctx.now);
}

export const createAnnouncement = implement(api.createAnnouncement, async (ctx, fields) => {
  const [values, customerIds] = await checked(ctx, fields, null);
  const { id } = await ctx.db
    .insertInto('announcements')
    .values({
      ...values,
      company_id: ctx.companyId,
      written_by: ctx.actor.name,
      to_tell: isAhead(ctx, values),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await addressAndTell(ctx, id, customerIds);
  ctx.audit({ subject: { table: 'announcements', id }, after: logged(values, customerIds) });
  return { data: { id } };
});

export const updateAnnouncement = implement(
  api.updateAnnouncement,
  async (ctx, { id, version, mark_unread, ...fields }) => {
    const { db, now } = ctx;
    const before = await findToChange(ctx, 'announcements', id, version);
    const outSince = before.withdrawn || isAhead(ctx, before) ? null : before.publish_at;
    const [values, customerIds] = await checked(ctx, fields, outSince);
    const changes = differences(logged(before, await customersOf(db, id)), logged(values, customerIds));
    // Those who are no longer among its readers must look again too.
    await tellReaders(db, before, now);

    // One that goes out again after being withdrawn is news to everyone.
    const afresh = mark_unread || outSince === null;
    if (afresh) await db.deleteFrom('announcement_reads').where('announcement_id', '=', id).execute();
    await saveChanges(ctx, 'announcements', id, {
      ...values,
      withdrawn: false,
      to_tell: isAhead(ctx, values),
      ...(afresh && { read_count: 0 }),
    });
    await addressAndTell(ctx, id, customerIds);
    ctx.audit({ subject: { table: 'announcements', id }, ...changes });
    return { data: { id } };
  },
);

export const withdrawAnnouncement = implement(api.withdrawAnnouncement, async (ctx, { id, version }) => {
  await tellReaders(ctx.db, await findToChange(ctx, 'announcements', id, version), ctx.now);
  await saveChanges(ctx, 'announcements', id, { withdrawn: true, to_tell: false });
  ctx.audit({ subject: { table: 'announcements', id } });
  return { data: { id } };
});
