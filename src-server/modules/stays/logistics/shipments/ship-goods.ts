import * as api from '@shared/api/stays/shipments';
import { OPEN_SHIPMENTS, ShipmentStatus, UNTRACKED_CARRIERS } from '@shared/enums/logistics';
import { formatDate } from '@shared/japanese/format';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { hold, recordStep } from './record-step';

export const shipGoods = implement(
  api.shipGoods,
  async (ctx, { id, version, shipped_on, carrier, tracking_no }) => {
    const held = await hold(ctx, id, version);
    const { status, ordered_on } = held.shipment;
    if (!OPEN_SHIPMENTS.includes(status))
      throw conflict(`この注文は「${ShipmentStatus.labelOf(status)}」のため、出荷を登録できません。`);
    if (shipped_on < ordered_on || shipped_on > ctx.today)
      throw invalid('shipped_on', `注文日（${formatDate(ordered_on)}）から今日までの日付にしてください`);
    if (tracking_no === null && !UNTRACKED_CARRIERS.includes(carrier))
      throw invalid('tracking_no', '伝票番号を入力してください');
    await recordStep(ctx, held, { status: ShipmentStatus.shipped, shipped_on, carrier, tracking_no });
    return { data: { id } };
  },
);
