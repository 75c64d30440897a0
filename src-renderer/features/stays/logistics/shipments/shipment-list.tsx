import { Box, Button } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useMay, useUser } from '@renderer/entities/login/login';
import { ActionMenu, type Action } from '@renderer/ui/action-menu';
import { CellText } from '@renderer/ui/cell-text';
import type { Column } from '@renderer/ui/data-table';
import { TextLink } from '@renderer/ui/links';
import { ListView } from '@renderer/ui/list/list-view';
import { fetchTo } from '@renderer/ui/print-button';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { getDeliveryNote, shipGoods, shipments, type ShipmentRow } from '@shared/api/stays/shipments';
import { Carrier, ShipmentStatus } from '@shared/enums/logistics';
import { formatDate, formatShortDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { describeItem } from '@shared/wording/shipments';
import { StepDialog, type Step } from './step-dialogs';

const TONES: Record<ShipmentStatus, Tone> = {
  ordered: 'warning',
  shipped: 'info',
  received: 'success',
  cancelled: 'neutral',
};
const SMALL = { fontSize: 12, lineHeight: 1.4, color: 'text.secondary' } as const;

interface ShipmentListProps {
  filters: ReactNode;
  /** With a `user_id`, the list leaves out whose each order is. */
  fixed?: Record<string, string | number>;
  empty: string;
}

export function ShipmentList({ filters, fixed, empty }: ShipmentListProps): ReactElement {
  const [open, setOpen] = useState<{ step: Step; shipment: ShipmentRow } | null>(null);
  const ofUser = fixed?.user_id !== undefined;
  const columns: (Column<ShipmentRow, 'ordered_on' | 'wanted_on'> | false)[] = [
    {
      label: '注文日',
      sort: 'ordered_on',
      cell: (row) => <CellText text={formatDate(row.ordered_on)} under={row.shipment_no} />,
    },
    !ofUser && { label: '利用者', nowrap: true, cell: (row) => <Whose {...row} /> },
    { label: '品物', cell: (row) => <Items {...row} /> },
    { label: '希望日', sort: 'wanted_on', nowrap: true, cell: (row) => <Wanted {...row} /> },
    { label: '状態', cell: (row) => <State {...row} /> },
    {
      label: '操作',
      align: 'right',
      nowrap: true,
      cell: (shipment) => <Steps shipment={shipment} onStep={(step) => setOpen({ step, shipment })} />,
    },
  ];
  return (
    <>
      <ListView
        list={shipments}
        live="shipments"
        searchHint={ofUser ? '注文番号・伝票番号' : '氏名・注文番号・伝票番号'}
        columns={columns.filter((column) => column !== false)}
        {...{ filters, fixed, empty }}
      />
      {open && <StepDialog {...open} onClose={() => setOpen(null)} />}
    </>
  );
}

function Whose({
  user_id,
  user_name,
  contract_id,
  customer_name,
  ward_name,
  room,
}: ShipmentRow): ReactElement {
  const record = JSON.stringify({ contract_id });
  return (
    <>
      <TextLink to={pathTo('serviceUsers.receiptShipmentIndex', { id: user_id, record })}>
        {user_name}
      </TextLink>
      {useUser().customer === null && <Box sx={SMALL}>{customer_name}</Box>}
      <Box sx={SMALL}>{[ward_name, room].filter(Boolean).join(' ')}</Box>
    </>
  );
}

function Items({ items, note, ordered_by }: ShipmentRow): ReactElement {
  return (
    <>
      <Box sx={{ whiteSpace: 'pre-line' }}>{items.map(describeItem).join('\n')}</Box>
      <Box sx={SMALL}>{note === null ? `注文：${ordered_by}` : `注文：${ordered_by}「${note}」`}</Box>
    </>
  );
}

function Wanted({ wanted_on, overdue }: ShipmentRow): ReactNode {
  if (wanted_on === null) return null;
  return overdue ? (
    <StatusChip label={`${formatShortDate(wanted_on)} 超過`} tone="error" />
  ) : (
    formatShortDate(wanted_on)
  );
}

function State(row: ShipmentRow): ReactElement {
  const { status, shipped_on, carrier, tracking_no, received_on, cancelled_on } = row;
  const steps = [
    shipped_on && carrier && `${formatShortDate(shipped_on)} 出荷 ${Carrier.labelOf(carrier)}`,
    tracking_no && `伝票 ${tracking_no}`,
    received_on && `${formatShortDate(received_on)} 受領 ${row.received_by ?? ''}`,
    cancelled_on && `${formatShortDate(cancelled_on)} ${row.cancel_reason ?? ''}`,
  ];
  return (
    <>
      <StatusChip label={ShipmentStatus.labelOf(status)} tone={TONES[status]} />{' '}
      {row.stay_over && <StatusChip label="利用終了" tone="error" />}
      <Box sx={{ ...SMALL, minWidth: 128, whiteSpace: 'pre-line' }}>{steps.filter(Boolean).join('\n')}</Box>
    </>
  );
}

/** The next step is a button, and the rest are in a menu. */
function Steps({ shipment, onStep }: { shipment: ShipmentRow; onStep: (step: Step) => void }): ReactElement {
  const { id, shipment_no, status } = shipment;
  const ships = useMay(shipGoods);
  const [ordered, shipped] = [status === ShipmentStatus.ordered, status === ShipmentStatus.shipped];
  const next = shipped
    ? ({ step: 'receive', label: '受領' } as const)
    : ordered && ships && ({ step: 'ship', label: '出荷' } as const);
  const papers: Action[] = [
    { label: '納品書を印刷', run: () => fetchTo('print', getDeliveryNote, { id }) },
    { label: '納品書を保存', run: () => fetchTo('save', getDeliveryNote, { id }) },
  ];
  const others = [
    ...(status === ShipmentStatus.cancelled ? [] : papers),
    shipped && ships && { label: '配送情報を訂正', run: () => onStep('ship') },
    (ordered || (shipped && ships)) && {
      label: '注文を取消',
      run: () => onStep('cancel'),
      destructive: true,
    },
    status === ShipmentStatus.received &&
      ships && { label: '受領を取消', run: () => onStep('undo'), destructive: true },
  ];
  return (
    <>
      {next && (
        <Button
          size="small"
          variant="outlined"
          aria-label={`${shipment_no}を${next.label}`}
          onClick={() => onStep(next.step)}
          sx={{ mr: 0.5 }}
        >
          {next.label}
        </Button>
      )}
      <ActionMenu
        inRow
        label={`${shipment_no}の操作`}
        actions={others.filter((action) => action !== false)}
      />
    </>
  );
}
