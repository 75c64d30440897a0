import { balances, getLedger, type Account } from '@shared/api/bills';
import { formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens';
import { call } from '@renderer/platform/api';
import type { Pickable, PickerSource } from '@renderer/ui/picker';

function pickable({ id, user_name, contract_no, customer_name, balance }: Account): Pickable {
  return {
    id,
    name: user_name === null ? `${customer_name}（法人請求）` : `${user_name}（${contract_no ?? ''}）`,
    detail: `${customer_name}・残高 ${formatYen(balance)}`,
  };
}

export const payerSource: PickerSource = {
  key: 'payers',
  search: async (q, signal) =>
    (await call(balances.page, { q, per_page: 20 }, { quiet: true, signal })).data.map(pickable),
  byId: async (id, signal) => pickable((await call(getLedger, { id }, { quiet: true, signal })).data.account),
};

export function ledgerPath({ payer_id, user_id }: { payer_id: number; user_id: number | null }): string {
  return pathTo('serviceUsers.billIndex', { id: user_id ?? undefined, payer: payer_id });
}
