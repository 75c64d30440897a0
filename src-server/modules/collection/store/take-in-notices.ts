import { groupBy, indexBy, present, sum, unique } from '@shared/kit/collections';
import { formatNumber, formatYen } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { insertManyWithIds, isAnyOf, updateMany } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import type { PaymentSheet } from '@server/modules/billing/ledger/payment-file';
import { payeesOf, postPayments, takePaymentBack } from './post-payments';
import { readNotices, type Notice } from './read-notices';

type StorePayment = Row<'store_payments'>;
type Heard = Pick<StorePayment, 'provisional' | 'confirmed' | 'cancelled'>;
type Visit = Pick<
  StorePayment,
  'barcode' | 'paid_on' | 'paid_at' | 'chain_code' | 'store_code' | 'correction'
>;

const NOTHING_HEARD: Heard = { provisional: false, confirmed: false, cancelled: false };

/** One slip paid twice differs in time or store, and is two payments. */
const identityOf = ({ barcode, paid_on, paid_at, chain_code, store_code, correction }: Visit): string =>
  JSON.stringify([barcode, paid_on, paid_at, chain_code, store_code, correction]);

/** It depends on which notices have come and not on their order. Only a 速報 can be withdrawn. */
const isPaid = ({ provisional, confirmed, cancelled }: Heard): boolean =>
  confirmed || (provisional && !cancelled);

export const storeNotices: PaymentSheet = {
  label: 'コンビニ収納',
  async takeIn(ctx, rows) {
    const all = readNotices(rows, ctx.today);
    // A real-time notice is followed by its 速報, and it is not known to carry the same time.
    const notices = all.filter(({ kind }) => kind !== 'realTime');
    const { changes, added } = await record(ctx, notices);

    const paid = changes.filter(({ before, after }) => !isPaid(before) && isPaid(after));
    const withdrawn = changes.filter(({ before, after }) => isPaid(before) && !isPaid(after));
    const payeeOf = await payeesOf(
      ctx,
      paid.map(({ after }) => after.barcode),
    );
    const payeeFor = ({ correction, barcode }: StorePayment): ReturnType<typeof payeeOf> =>
      correction ? undefined : payeeOf(barcode);
    for (const { after } of withdrawn) await takePaymentBack(ctx, after);
    await postPayments(
      ctx,
      paid.flatMap(({ after }) => {
        const payee = payeeFor(after);
        return payee ? [[after, payee] as const] : [];
      }),
    );

    const overpaid = await overpaidAmong(ctx, paid);
    const waiting = paid.filter(({ after }) => !payeeFor(after));
    return {
      added,
      unchanged: all.length - added,
      summary: summaryOf(all, waiting.length),
      paid: [
        ...paid.map(({ after }) => ({ on: after.paid_on, amount: after.amount })),
        ...withdrawn.map(({ after }) => ({ on: after.paid_on, amount: -after.amount })),
      ],
      notices: [
        ...waiting.map(({ line, after }) => ({
          line,
          message: `${after.correction ? '郵便振替の訂正です' : '請求先を特定できません'}。入金にはせず「要確認」に入れました`,
        })),
        ...overpaid,
      ],
    };
  },
};

interface Change {
  line: number;
  before: Heard;
  after: StorePayment;
}

async function overpaidAmong(
  ctx: Context,
  paid: readonly Change[],
): Promise<{ line: number; message: string }[]> {
  const lines = new Map(paid.map(({ after, line }) => [after.id, line]));
  const credits = await ctx
    .from('store_payments')
    .innerJoin('open_items', 'open_items.entry_id', 'payment_id')
    .select(['id', 'remaining'])
    .where(isAnyOf('id', [...lines.keys()]))
    .execute();
  return credits.map(({ id, remaining }) => ({
    line: present(lines.get(id)),
    message: `未入金の請求より${formatYen(-remaining)}多いため、預り金になります。二重払いでないか確かめてください`,
  }));
}

/** Stores what the notices say of each payment, and counts the notices that were news. */
async function record(
  ctx: Context,
  notices: readonly Notice[],
): Promise<{ changes: Change[]; added: number }> {
  const rows = await ctx
    .from('store_payments')
    .selectAll()
    .where(isAnyOf('barcode', unique(notices.map(({ barcode }) => barcode))))
    .execute();
  const stored = indexBy(rows, identityOf);
  const visits = notices.map(({ kind, ...notice }) => ({
    ...notice,
    correction: kind === 'correction',
    heard: kind === 'provisional' || kind === 'cancelled' ? kind : ('confirmed' as const),
  }));

  let added = 0;
  const changes = [...groupBy(visits, identityOf)].flatMap(([identity, told]) => {
    const [{ line, heard, ...facts }] = told;
    const before = stored.get(identity);
    const news = unique(told.map((each) => each.heard)).filter((kind) => !before?.[kind]);
    if (news.length === 0) return [];
    added += news.length;
    const after: StorePayment = {
      ...(before ?? {
        ...facts,
        ...NOTHING_HEARD,
        id: 0,
        company_id: ctx.companyId,
        payer_id: null,
        payment_id: null,
        set_aside: null,
      }),
      ...Object.fromEntries(news.map((kind) => [kind, true])),
      remit_on: told.findLast(({ remit_on }) => remit_on !== null)?.remit_on ?? before?.remit_on ?? null,
    };
    return { line, before: before ?? NOTHING_HEARD, after };
  });

  const fresh = changes.filter(({ before }) => before === NOTHING_HEARD).map(({ after }) => after);
  await updateMany(
    ctx.db,
    'store_payments',
    changes.filter(({ before }) => before !== NOTHING_HEARD).map(({ after }) => after),
  );
  const ids = await insertManyWithIds(
    ctx.db,
    'store_payments',
    fresh.map(({ id, ...row }) => row),
  );
  fresh.forEach((payment, index) => (payment.id = present(ids[index])));
  return { changes, added };
}

const LABELS = {
  provisional: '速報',
  cancelled: '速報取消',
  confirmed: '確報',
  postOffice: '郵便振替',
  correction: '郵便振替の訂正',
  realTime: 'リアル通知（登録しません）',
};

function summaryOf(notices: readonly Notice[], waiting: number): string {
  const parts = Object.entries(LABELS).flatMap(([kind, label]) => {
    const ofKind = notices.filter((notice) => notice.kind === kind);
    return ofKind.length === 0
      ? []
      : `${label} ${formatNumber(ofKind.length)}件 ${formatYen(sum(ofKind, ({ amount }) => amount))}`;
  });
  return [...parts, ...(waiting > 0 ? [`要確認 ${formatNumber(waiting)}件`] : [])].join('、') || '明細なし';
}
