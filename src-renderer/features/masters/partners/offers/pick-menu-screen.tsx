import { Button, Card } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { Picker } from '@renderer/ui/picker';
import { StatusChip } from '@renderer/ui/status-chip';
import { toastError } from '@renderer/ui/toast';
import { useFilter } from '@renderer/ui/url-params';
import type { Output } from '@shared/api/kit/endpoint';
import { customerServices, getMenusToOffer, OTHER_SERVICE } from '@shared/api/masters/offers';
import { pathTo } from '@shared/screens/screens';
import { CopyDialog } from './copy-dialog';
import { kindOf } from './menu-columns';

type Candidate = Output<typeof getMenusToOffer>['data'][number];

export default function PickMenuScreen(): ReactElement {
  const [customer, setCustomer] = useFilter('customer_id');
  return (
    <Page narrow title="法人別メニューの登録">
      <Card sx={{ p: 2 }}>
        <Picker
          source={customerSource}
          label="法人"
          placeholder="名前で検索"
          autoFocus={!customer}
          value={customer ? Number(customer) : null}
          onChange={setCustomer}
          sx={{ maxWidth: 420 }}
        />
      </Card>
      {customer && <Candidates customerId={Number(customer)} />}
    </Page>
  );
}

function Candidates({ customerId }: { customerId: number }): ReactElement {
  const navigate = useNavigate();
  const [service] = useFilter('customer_service_id');
  const [copying, setCopying] = useState(false);
  const query = useApi(getMenusToOffer, { id: customerId });

  async function choose({ id, service_id, customer_service_id }: Candidate): Promise<void> {
    const customerServiceId =
      customer_service_id ??
      (await call(customerServices.create, { customer_id: customerId, service_id })).data.id;
    await navigate(pathTo('customerMenus.create', { customerServiceId, menuId: id }));
  }

  return (
    <Section
      title="追加できるメニュー"
      flush
      actions={<Button onClick={() => setCopying(true)}>ほかの法人からコピー</Button>}
    >
      <Loaded query={query}>
        {({ data }) => (
          <DataTable
            label="追加できるメニュー"
            rows={data.filter(
              ({ customer_service_id }) => !service || customer_service_id === Number(service),
            )}
            empty={
              <>
                追加できるメニューはありません。新しい品目は、先に
                <TextLink to={pathTo('menus.index')} underline="always">
                  メニュー
                </TextLink>
                に登録します。
              </>
            }
            columns={[
              { label: 'メニュー', cell: (menu) => menu.name },
              { label: 'コード', cell: (menu) => menu.code },
              {
                label: 'サービス',
                cell: (menu) => (
                  <>
                    {menu.service_name ?? OTHER_SERVICE}{' '}
                    {menu.customer_service_id === null && (
                      <StatusChip label="この法人に追加されます" tone="info" />
                    )}
                  </>
                ),
              },
              { label: '区分', nowrap: true, cell: kindOf },
              {
                label: '操作',
                align: 'right',
                nowrap: true,
                cell: (menu) => (
                  <Button
                    size="small"
                    aria-label={`${menu.name}の単価を登録`}
                    onClick={() => void choose(menu).catch(toastError).finally(refreshAll)}
                  >
                    単価を登録
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      {copying && <CopyDialog customerId={customerId} onClose={() => setCopying(false)} />}
    </Section>
  );
}
