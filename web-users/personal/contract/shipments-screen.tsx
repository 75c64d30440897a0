import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { getOwnShipments, type ShipmentProgress } from '@shared/api/stays/shipments';
import { Carrier, ShipmentStatus } from '@shared/enums/logistics';
import { formatDayWithWeekday, formatLongDate } from '@shared/japanese/format';
import { describeItem } from '@shared/wording/shipments';
import { Answers } from '../../ui/answers';
import { toContract } from '../../ui/back';
import { Panel } from '../../ui/family-page';
import { RecordPage } from '../parts/record-page';
import { Whose } from '../parts/rows';

const STATES: Record<ShipmentStatus, { label: string; tone: Tone }> = {
  ordered: { label: '発送の準備中', tone: 'warning' },
  shipped: { label: 'お届け中', tone: 'info' },
  received: { label: 'お届け済み', tone: 'success' },
  cancelled: { label: '取り消し済み', tone: 'neutral' },
};

export default function ShipmentsScreen(): ReactElement {
  const id = useParams().id ?? '';
  return (
    <RecordPage query={useApi(getOwnShipments, { id }, { live: 'shipments' })} back={toContract(id)}>
      {({ shipments, ...names }) => (
        <>
          <Whose {...names} />
          {shipments.length === 0 && (
            <Typography>
              個別にお届けする品物は、ありません。必要なものがあるときは、施設の職員にお申し付けください。
            </Typography>
          )}
          {shipments.map((shipment) => (
            <Shipment key={shipment.id} {...shipment} />
          ))}
        </>
      )}
    </RecordPage>
  );
}

function Shipment({
  shipment_no,
  status,
  items,
  ordered_on,
  shipped_on,
  carrier,
  tracking_no,
  received_on,
}: ShipmentProgress): ReactElement {
  const charged = items.filter((item) => item.charged).map(({ menu_name }) => `「${menu_name}」`);
  return (
    <Panel title={`${formatLongDate(ordered_on)}のご注文`}>
      <div>
        <StatusChip {...STATES[status]} />
      </div>
      <Answers
        items={{
          品物: items.map(describeItem).join('\n'),
          発送: shipped_on && carrier && `${formatDayWithWeekday(shipped_on)} ${Carrier.labelOf(carrier)}`,
          伝票番号: tracking_no,
          施設での受け取り: received_on && formatDayWithWeekday(received_on),
          注文番号: shipment_no,
        }}
      />
      <Typography color="textSecondary">
        {status === ShipmentStatus.cancelled
          ? '料金は、かかりません。'
          : charged.length === 0
            ? 'ご利用料金に含まれる品物です。'
            : `${[...new Set(charged)].join('')}の代金は、受け取った月の料金に入ります。`}
      </Typography>
    </Panel>
  );
}
