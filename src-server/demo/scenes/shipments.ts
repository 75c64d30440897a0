import { Carrier } from '@shared/enums/logistics';
import { addDays } from '@shared/japanese/calendar';
import { getSheet } from '../../modules/stays/logistics/distributions/read-sheet';
import { cancelOrder, orderGoods } from '../../modules/stays/logistics/shipments/order-goods';
import { receiveGoods } from '../../modules/stays/logistics/shipments/receive-goods';
import { shipGoods } from '../../modules/stays/logistics/shipments/ship-goods';
import type { Script } from '../stage';

/** An order in each state. None that is received is sold by the piece, so the demo's bills stay as they are. */
export const shipments: Script = (stage) => {
  const { today, companyId, db } = stage;

  async function play(): Promise<void> {
    const mother = await stage.contractOf(stage.stayOf('mother'));
    const weekAgo = addDays(today, -7);
    const [before, now] = [
      (await stage.call(getSheet, { customer_id: mother.customer_id, date: weekAgo })).data,
      (await stage.call(getSheet, { customer_id: mother.customer_id })).data,
    ];
    const others = now.rows
      .map(({ contract_id }) => contract_id)
      .filter((id) => id !== mother.id && before.rows.some(({ contract_id }) => contract_id === id));
    const slippers = now.menus.find(({ name }) => name === '室内履き');
    if (!slippers) return;
    const pair = { menu_id: slippers.id, spec_id: slippers.specs[0]?.id, quantity: 1 };
    const plan = await db
      .selectFrom('contract_details')
      .select(['menu_id', 'spec_id'])
      .where((row) => row.and({ company_id: companyId, contract_id: mother.id, menu_kind: 'base' }))
      .where('end_on', 'is', null)
      .executeTakeFirstOrThrow();

    async function order(
      daysAgo: number,
      contract_id: number,
      item: typeof pair | (typeof plan & { quantity: number }),
      note?: string,
    ): Promise<number> {
      stage.date = addDays(today, -daysAgo);
      const input = { contract_id, items: [item], note, wanted_on: addDays(stage.date, 3) };
      return (await stage.call(orderGoods, input, stage.clerk)).data.id;
    }
    async function ship(id: number, carrier: Carrier, tracking_no?: string): Promise<void> {
      stage.date = addDays(stage.date, 1);
      await stage.call(shipGoods, { id, shipped_on: stage.date, carrier, tracking_no }, stage.clerk);
    }

    const gowns = await order(7, mother.id, { ...plan, quantity: 3 }, '前開きのものをお願いします');
    await ship(gowns, Carrier.own);
    await stage.call(receiveGoods, { id: gowns, received_on: stage.date }, stage.nurse);
    await ship(
      await order(2, mother.id, pair, 'リハビリ用。かかとのあるもの'),
      Carrier.yamato,
      '4000-1234-5674',
    );
    for (const [index, id] of others.slice(0, 3).entries()) {
      const placed = await order([6, 4, 0][index] ?? 0, id, pair);
      if (index === 0)
        await stage.call(cancelOrder, { id: placed, reason: 'ご家族が持参されたため' }, stage.clerk);
    }
    stage.date = today;
  }
  return [{ on: today, play }];
};
