import AddIcon from '@mui/icons-material/Add';
import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { Notice } from '@renderer/ui/notice';
import { useUrlParams } from '@renderer/ui/url-params';
import type { Recipient } from '@shared/api/stays/distributions';
import { ShipmentStatus } from '@shared/enums/logistics';
import { formatDate } from '@shared/japanese/format';
import { RecipientPage } from '../recipient-page';
import { OrderDialog } from './order-dialog';
import { readRecord } from './record-filter';
import { ShipmentList } from './shipment-list';

export default function UserShipmentsScreen(): ReactElement {
  const [params, change] = useUrlParams();
  const record = readRecord(params.get('record'));
  const showAll = [{ label: 'すべて表示', run: () => change({ record: null, page: null }) }];

  return (
    <RecipientPage
      noun="入荷・出荷"
      contractId={Number(record?.contract_id) || undefined}
      actions={(recipient, leading) => <OrderButton recipient={recipient} leading={leading} />}
    >
      {(recipient) => {
        const narrowing = describeRecord(record ?? {}, recipient);
        return (
          <>
            {record === null && (
              <Notice actions={showAll}>リンクの絞り込み条件を読み取れないため、使っていません。</Notice>
            )}
            {narrowing && (
              <Notice severity="info" actions={showAll}>
                絞り込み中：{narrowing}
              </Notice>
            )}
            <ShipmentList
              fixed={{ ...record, user_id: recipient.user.id }}
              empty={narrowing ? '条件に合う注文はありません。' : '注文はまだありません。'}
              filters={
                record?.status === undefined && (
                  <ChoiceFilter name="status" label="状態" options={ShipmentStatus.options} />
                )
              }
            />
          </>
        );
      }}
    </RecipientPage>
  );
}

function describeRecord(
  { shipment_id, contract_id, status, from, to }: Record<string, string | number>,
  { contracts }: Recipient,
): string {
  const contract = contracts.find(({ id }) => id === contract_id);
  const parts = [
    shipment_id && '1件の注文',
    // A user's only contract narrows nothing.
    contract_id && !(contract && contracts.length === 1) && `契約 ${contract?.contract_no ?? '（該当なし）'}`,
    ShipmentStatus.options.find(({ value }) => value === status)?.label,
    (from ?? to) && `注文日 ${formatDate(String(from ?? ''))}〜${formatDate(String(to ?? ''))}`,
  ];
  return parts.filter(Boolean).join('・');
}

function OrderButton({
  recipient,
  leading,
}: {
  recipient: Recipient;
  leading: Recipient['contracts'][number] | undefined;
}): ReactElement {
  const [open, setOpen] = useState(false);
  const contract = leading?.live ? leading : recipient.contracts.find(({ live }) => live);
  if (!contract) {
    return (
      <Typography variant="body2" color="textSecondary">
        利用中の契約がないため、注文できません。
      </Typography>
    );
  }
  return (
    <>
      <Button variant="contained" startIcon={<AddIcon />} onClick={() => setOpen(true)}>
        品物を注文
      </Button>
      {open && <OrderDialog recipient={recipient} contract={contract} onClose={() => setOpen(false)} />}
    </>
  );
}
