import * as api from '@shared/api/stays/ends';
import { ProcessStatus, type EndReason } from '@shared/enums/contracts';
import { monthOf, type IsoDate } from '@shared/japanese/calendar';
import { find, findToChange } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { carryOut, planChange } from '../changes/plan-change';
import { CHANGED_SINCE, eachOf } from '@server/core/each-ticked';
import { loadPricing, quoteOf } from '@server/modules/masters/tariffs/quote';

export const previewEnd = implement(
  api.previewEnd,
  async (ctx, { id, change }) => {
    const { contract, after, effect } = await planChange(ctx, await find(ctx, 'contracts', id), change);
    const pricing = await loadPricing(ctx, contract.customer_id);
    return { data: { effect, final: quoteOf(after, pricing, monthOf(change.end_on)) } };
  },
  { transaction: 'snapshot' },
);

/** The end just as it was reported. Confirming it changes no charge. */
function asReported(
  { process_status }: Row<'contracts'>,
  { end_on, end_reason, end_confirmed }: Pick<Row<'contracts'>, 'end_on' | 'end_reason' | 'end_confirmed'>,
  unchanged: boolean,
): { end_on: IsoDate; end_reason: EndReason } {
  if (process_status !== ProcessStatus.accepted) throw conflict('受付完了の契約ではありません。');
  if (end_on === null) throw conflict('終了日がありません。');
  if (end_confirmed) throw conflict('すでに確認済みです。');
  if (!unchanged) throw conflict(CHANGED_SINCE);
  if (end_reason === null) throw conflict('終了理由がありません。1件ずつ開いて入力してください。');
  return { end_on, end_reason };
}

export const confirmContractEnds = implement(api.confirmContractEnds, async (ctx, { items }) => ({
  data: await eachOf(items, async ({ id, version }) => {
    const contract = await findToChange(ctx, 'contracts', id, null);
    const end = asReported(contract, contract, contract.version === version);
    await carryOut(ctx, await planChange(ctx, contract, { kind: 'end', ...end }), null);
  }),
}));

export const confirmDetailEnds = implement(api.confirmDetailEnds, async (ctx, { items }) => {
  // Confirming one detail moves its contract's version on, which must not stop the next of the same contract.
  const versionsAtFirst = new Map<number, number>();
  return {
    data: await eachOf(items, async ({ id, version }) => {
      const { contract_id } = await find(ctx, 'contract_details', id);
      const contract = await findToChange(ctx, 'contracts', contract_id, null);
      if (!versionsAtFirst.has(contract_id)) versionsAtFirst.set(contract_id, contract.version);
      const end = asReported(
        contract,
        await find(ctx, 'contract_details', id),
        versionsAtFirst.get(contract_id) === version,
      );
      await carryOut(
        ctx,
        await planChange(ctx, contract, { kind: 'end_detail', detail_id: id, ...end }),
        null,
      );
    }),
  };
});
