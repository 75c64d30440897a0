// A mandate's way from its form to the bank's word.
import * as api from '@shared/api/collection/debits';
import type { BulkOutcome } from '@shared/api/kit/bulk';
import { MandateStatus } from '@shared/enums/contracts';
import { MandateMove, MandateStep } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { indexBy, present } from '@shared/kit/collections';
import type { AuditNote, Context } from '@server/core/context';
import { find, findToChange } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { outdateForms } from '@server/modules/people/persons/outdate-forms';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';
import { moveMandate, onBecoming, UNSENT } from '@server/modules/stays/stay/mandate-store';

type Payer = Row<'payers'>;
type Mandate = Row<'mandates'>;
type Changes = Parameters<typeof moveMandate>[2];

const standingOf = ({ step, status }: Mandate): string =>
  step === null ? MandateStatus.labelOf(status) : MandateStep.labelOf(step);

/** Changes a mandate with its copies, and logs it. */
export async function advanceMandate(
  ctx: Context,
  { id, contract_id }: Payer,
  changes: Changes,
  reason: string | null = null,
): Promise<void> {
  const logged = async (): Promise<object> => ({
    mandate: standingOf(present(await mandateOfPayer(ctx.db, id))),
  });
  const before = await logged();
  const moved = await moveMandate(ctx, id, changes);
  // A form saves the status back, and nothing else of the paperwork.
  if (changes.status) for (const payerId of moved) await outdateForms(ctx, payerId);
  const about: AuditNote =
    contract_id === null
      ? { subject: { table: 'payers', id } }
      : {
          subject: { table: 'contracts', id: contract_id },
          personId: (await find(ctx, 'contracts', contract_id)).user_id,
        };
  ctx.audit({ ...about, before, after: await logged(), reason });
}

const STALE = '表示のあとで変更されています。口座を確かめて、やり直してください';

/** `plan` gives a mandate's changes, or why it can have none. All are judged first, since a copy moves with another. */
async function advanceAll(
  ctx: Context,
  seen: readonly { id: number; version: number }[],
  reason: string | null,
  plan: (mandate: Mandate) => Changes | string,
): Promise<{ data: BulkOutcome }> {
  const planned = [];
  for (const { id, version } of [...indexBy(seen, (each) => each.id).values()].sort((a, b) => a.id - b.id)) {
    const payer = await findToChange(ctx, 'payers', id, null);
    const mandate = await mandateOfPayer(ctx.db, payer.id);
    const changes = mandate ? plan(mandate) : '口座が未登録です';
    planned.push({
      payer,
      changes: typeof changes === 'string' || version === payer.version ? changes : STALE,
    });
  }
  const outcome: BulkOutcome = { done: [], refused: [] };
  for (const { payer, changes } of planned) {
    const id = payer.contract_id ?? 0 - payer.id;
    if (typeof changes === 'string') {
      outcome.refused.push({ id, why: changes });
    } else {
      await advanceMandate(ctx, payer, changes, reason);
      outcome.done.push(id);
    }
  }
  return { data: outcome };
}

export const setMandateStatus = implement(api.setMandateStatus, (ctx, { payers, status, reason }) =>
  advanceAll(ctx, payers, reason, ({ status: from }) => {
    if (from === status) return `すでに${MandateStatus.labelOf(status)}です`;
    // It may have been stopped for a death or a new contractor, so the bank must agree again.
    if (from === MandateStatus.stopped && status === MandateStatus.active)
      return '停止した口座は、先に依頼中に戻してください';
    return { status, ...onBecoming(status, ctx.today) };
  }),
);

export function rejectionOf(rejection: string, on: IsoDate): Changes {
  return { ...UNSENT, approved_on: null, rejected_on: on, rejection };
}

/** A step may be skipped, as when a form was signed at the counter, and going back clears the later ones. */
function changesFor(move: MandateMove, on: IsoDate, reason: string | null): Changes {
  switch (move) {
    case MandateMove.toSend:
      return UNSENT;
    case MandateMove.sent:
      return { ...UNSENT, sent_on: on };
    case MandateMove.returned:
      return { returned_on: on, submitted_on: null };
    case MandateMove.atBank:
      return { submitted_on: on };
    case MandateMove.rejected:
      return rejectionOf(present(reason), on);
    case MandateMove.approved:
      return { status: MandateStatus.active, ...onBecoming(MandateStatus.active, on) };
  }
}

/** The latest day that a move leaves standing, and so cannot come before. */
function dayBefore(move: MandateMove, { sent_on, returned_on, submitted_on }: Mandate): IsoDate | null {
  if (move === MandateMove.toSend || move === MandateMove.sent) return null;
  if (move === MandateMove.returned) return sent_on;
  return (move === MandateMove.atBank ? null : submitted_on) ?? returned_on ?? sent_on;
}

export const recordMandateStep = implement(api.recordMandateStep, async (ctx, { move, reason, ...input }) => {
  const on = input.on ?? ctx.today;
  if (on > ctx.today) throw invalid('on', '今日までの日付を入力してください');
  if (move === MandateMove.rejected && reason === null)
    throw invalid('reason', '不備の内容を入力してください');

  return advanceAll(ctx, input.payers, reason, (mandate) => {
    if (mandate.step === null) return `${standingOf(mandate)}の口座です。依頼中の口座にだけ記録できます`;
    const last = dayBefore(move, mandate);
    return last !== null && on < last
      ? `前の記録（${formatDate(last)}）より前の日付です`
      : changesFor(move, on, reason);
  });
});
