import { contracts, getContract } from '@shared/api/stays/contracts';
import { call } from '../../platform/api';
import type { PickerSource } from '../../ui/picker';
import { placeOf } from './place';

export const contractSource: PickerSource = {
  key: 'contracts.pick',
  async search(q, signal) {
    const { data } = await call(contracts.page, { q, per_page: 20 }, { quiet: true, signal });
    return data.map((row) => ({
      id: row.id,
      name: `${row.user_name}（${row.contract_no}）`,
      detail: `${placeOf(row)}　契約者 ${row.contractor_name ?? '未定'}`,
    }));
  },
  async byId(id, signal) {
    const { data } = await call(getContract, { id }, { quiet: true, signal });
    return { id, name: `${data.user.name}（${data.contract_no}）` };
  },
};
