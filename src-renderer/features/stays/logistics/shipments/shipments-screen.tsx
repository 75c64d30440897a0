import type { ReactElement } from 'react';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { ChoiceFilter, FlagFilter } from '@renderer/ui/list/filters';
import { Page } from '@renderer/ui/page';
import { ShipmentStatus } from '@shared/enums/logistics';
import { OrderForAnyone } from './order-for-anyone';
import { ShipmentList } from './shipment-list';

export default function ShipmentsScreen(): ReactElement {
  return (
    <Page title="注文・出荷" actions={<OrderForAnyone />}>
      <ShipmentList
        empty="注文はまだありません。"
        filters={
          <>
            <CustomerFilter />
            <ChoiceFilter name="status" label="状態" options={ShipmentStatus.options} />
            <FlagFilter name="open" label="未完了のみ" />
            <FlagFilter name="overdue" label="希望日超過" />
          </>
        }
      />
    </Page>
  );
}
