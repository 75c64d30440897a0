import { useState, type ReactElement } from 'react';
import { placeOf } from '@renderer/entities/contract/place';
import { call } from '@renderer/platform/api';
import { Picker, type PickerSource } from '@renderer/ui/picker';
import { toast, toastError } from '@renderer/ui/toast';
import { contracts, getContract } from '@shared/api/stays/contracts';
import { getRecipient, type Recipient } from '@shared/api/stays/distributions';
import { ServiceState } from '@shared/enums/contracts';
import { OrderDialog } from './order-dialog';

const running: PickerSource = {
  key: 'running contracts',
  async search(q, signal) {
    const input = { q, service_state: ServiceState.running, per_page: 20 };
    const { data } = await call(contracts.page, input, { quiet: true, signal });
    return data.map((row) => ({ id: row.id, name: row.user_name, detail: placeOf(row) }));
  },
  byId: async (id, signal) => ({
    id,
    name: (await call(getContract, { id }, { quiet: true, signal })).data.user.name,
  }),
};

/** Begins an order from the list of everybody's, by picking whom it is for. */
export function OrderForAnyone(): ReactElement {
  const [order, setOrder] = useState<{
    recipient: Recipient;
    contract: Recipient['contracts'][number];
  } | null>(null);

  async function begin(id: number): Promise<void> {
    const { user_id } = (await call(getContract, { id })).data;
    const recipient = (await call(getRecipient, { id: user_id })).data;
    const contract = recipient.contracts.find((each) => each.id === id && each.live);
    if (contract) setOrder({ recipient, contract });
    else toast('終了または取消になった契約には、注文できません。', 'error');
  }

  return (
    <>
      <Picker
        source={running}
        label="新しい注文"
        placeholder="利用者を名前で検索"
        value={order?.contract.id ?? null}
        onChange={(id) => id !== null && void begin(id).catch(toastError)}
        sx={{ width: 260 }}
      />
      {order && <OrderDialog {...order} onClose={() => setOrder(null)} />}
    </>
  );
}
