import { sql } from 'kysely';
import { PayerKind } from '@shared/enums/payers';
import { chunks, present } from '@shared/kit/collections';
import { familyPath } from '@shared/screens/family-screens';
import { letterFrom } from '@shared/wording/mail-text';
import type { Context } from '@server/core/context';
import type { RevisionEffect } from '@server/modules/masters/prices/revision-effect';
import { contactOf } from '@server/modules/office/company/contact';
import { sendsSms, siteUrl } from '@server/modules/office/company/served-site';
import { insertMany, isAnyOf } from '@server/db/bulk';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { payerContact } from '@server/core/payer-contact';
import { personAddress } from '@server/core/payer-mail';
import { queueToEach } from '@server/modules/office/outbox/queue-notices';

const BATCH = 1_000;

/** For a row of `payers` and its `contact`. The prices are on the personal page, so it takes an account to read them. */
const isToldOnline = sql`payers.paperless and not ${isPayerHeld()}
  and exists (select from accounts where person_id = contact.reader_id and disabled_at is null)`;

/** As for an invoice, a payer who chose no paper gets a mail or an SMS instead. It names no facility or price. */
export async function storeLetters(
  ctx: Context,
  revision_id: number,
  letters: RevisionEffect['letters'],
): Promise<void> {
  const sender = await contactOf(ctx.db, ctx.companyId);
  const text = `ご利用料金の改定についてのお知らせがあります。マイページでご確認ください。\n${(await siteUrl(ctx)) ?? ''}${familyPath('users.index')}`;
  const sms = { channel: 'sms', body: `【${sender.name}】${text}` } as const;
  const mail = { channel: 'mail', ...letterFrom(sender, '料金改定のお知らせ', [text]) } as const;
  const messageOf = new Map<string | null, number>();

  for (const [index, ids] of chunks([...letters.keys()], BATCH).entries()) {
    ctx.progress({ done: index * BATCH, total: letters.size, label: 'お知らせを作成しています' });
    const rows = await ctx
      .from('payers')
      .innerJoinLateral(payerContact('payers.id').as('contact'), (join) => join.onTrue())
      .select(['payers.id', 'payers.kind', 'contact.recipient_postal_code as postal_code'])
      .select([
        sql<string | null>`case when ${isToldOnline} then ${personAddress('contact.reader_id')} end`.as(
          'address',
        ),
        sql<string | null>`case when ${isToldOnline} and ${sendsSms(ctx)} then (
          select min(login) from accounts where person_id = contact.reader_id) end`.as('mobile'),
      ])
      .where(isAnyOf('payers.id', ids))
      .orderBy('payers.id')
      .execute();
    const payers = rows.map((row) => ({ ...row, to: row.address ?? row.mobile }));

    // One message for a person, however many of the letters are theirs.
    const untold = new Map(
      payers.flatMap(({ to, address }) =>
        to === null || messageOf.has(to) ? [] : [[to, { to, ...(address === null ? sms : mail) }] as const],
      ),
    );
    const messageIds = await queueToEach(ctx, [...untold.values()]);
    for (const [at, to] of [...untold.keys()].entries()) messageOf.set(to, present(messageIds[at]));

    await insertMany(
      ctx.db,
      'price_letters',
      payers.map(({ id, kind, postal_code, to }) => {
        const parts = present(letters.get(id));
        return {
          ...{ company_id: ctx.companyId, revision_id, payer_id: id, postal_code },
          // A facility needs its prices, and no list of patients in the post.
          parts: kind === PayerKind.facility ? parts.map((part) => ({ ...part, user_names: [] })) : parts,
          message_id: messageOf.get(to) ?? null,
        };
      }),
    );
  }
}
