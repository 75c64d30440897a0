import { Typography } from '@mui/material';
import { supplierStatements } from '@shared/api/billing/suppliers';
import type { ReactElement } from 'react';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { InvoiceStatusChips } from '@renderer/entities/invoice/invoice-status';
import { DownloadButton } from '@renderer/ui/download-button';
import { MonthFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { Yen } from '@renderer/ui/yen';
import {
  commissionStatements,
  facilityInvoices,
  getCommissionPdf,
  getFacilityInvoicePdf,
} from '@shared/api/billing/statements';
import { formulaOf } from '@shared/wording/commission';
import { addMonths, dateInJapan, monthOf } from '@shared/japanese/calendar';
import { formatDate, formatInvoiceNumber, formatMonth, formatYen } from '@shared/japanese/format';
import { useMay } from '@renderer/entities/login/login';
import { useHasRows } from '@renderer/ui/list/use-has-rows';
import { SupplierList } from './supplier-list';

const MONTHS_OFFERED = 36;

export default function StatementsScreen(): ReactElement {
  const seesCosts = useMay(supplierStatements.page);
  const buys = useHasRows(supplierStatements, seesCosts ? {} : null);
  return (
    <Page title="一括請求書・手数料">
      <UrlTabs
        label="書類の種類"
        tabs={{
          commission: { label: '手数料明細書', content: <Commission /> },
          invoices: { label: '一括請求書', content: <Invoices /> },
          ...(seesCosts && {
            suppliers: { label: '仕入明細', content: <SupplierList filters={<UsedIn />} />, unused: !buys },
          }),
        }}
      />
    </Page>
  );
}

function UsedIn(): ReactElement {
  const thisMonth = monthOf(dateInJapan(new Date()));
  const months = Array.from({ length: MONTHS_OFFERED }, (_, index) => addMonths(thisMonth, -1 - index));
  return <MonthFilter name="month" label="利用月" months={months} />;
}

function Filters(): ReactElement {
  return (
    <>
      <UsedIn />
      <CustomerFilter />
    </>
  );
}

const pdfButton = (name: string): object => ({
  size: 'small',
  'aria-label': `${name}のPDF`,
  children: 'PDF',
  sx: { my: -0.5 },
});

function Commission(): ReactElement {
  return (
    <ListView
      list={commissionStatements}
      searchHint="法人名"
      filters={<Filters />}
      empty="手数料明細書はまだありません。手数料の設定がある法人に、月次締めで作られます。"
      columns={[
        { label: '利用月', sort: 'month', nowrap: true, cell: (row) => formatMonth(row.month) },
        { label: '法人', cell: (row) => row.customer_name },
        {
          label: '計算',
          cell: ({ lines, month }) =>
            lines.map((line, index) => (
              <div key={index}>
                {line.month !== month && `${formatMonth(line.month)}の調整：`}
                {formulaOf(line)}
              </div>
            )),
        },
        { label: '手数料', sort: 'amount', align: 'right', cell: (row) => <Yen amount={row.amount} /> },
        {
          label: '支払額',
          align: 'right',
          nowrap: true,
          cell: ({ total, tax, tax_rate }) => (
            <>
              <Yen amount={total} />
              {tax_rate !== null && (
                <Typography variant="caption" component="div" color="textSecondary">
                  うち消費税 {formatYen(tax)}
                </Typography>
              )}
            </>
          ),
        },
        {
          label: '明細書',
          align: 'center',
          cell: ({ id, month, customer_name }) => (
            <DownloadButton
              endpoint={getCommissionPdf}
              input={{ id }}
              {...pdfButton(`${customer_name} ${formatMonth(month)}`)}
            />
          ),
        },
      ]}
    />
  );
}

function Invoices(): ReactElement {
  return (
    <ListView
      list={facilityInvoices}
      searchHint="法人名・請求書番号"
      filters={<Filters />}
      empty="一括請求書はありません。支払方法が法人請求の契約があると、月次締めで作られます。"
      columns={[
        { label: '利用月', sort: 'month', nowrap: true, cell: (row) => formatMonth(row.month) },
        { label: '請求書番号', cell: (row) => formatInvoiceNumber(row.number) },
        { label: '法人', cell: (row) => row.customer_name },
        { label: '宛名', cell: (row) => row.recipient_name },
        { label: '契約', align: 'right', cell: (row) => `${row.user_count}件` },
        { label: '請求額', sort: 'total', align: 'right', cell: (row) => <Yen amount={row.total} /> },
        { label: '未入金', align: 'right', cell: (row) => <Yen amount={row.remaining} /> },
        { label: '支払期限', nowrap: true, cell: (row) => formatDate(row.due_on) },
        {
          label: '状態',
          cell: (row) => <InvoiceStatusChips {...row} />,
        },
        {
          label: '請求書',
          align: 'center',
          cell: ({ id, number }) => (
            <DownloadButton
              endpoint={getFacilityInvoicePdf}
              input={{ id }}
              {...pdfButton(`請求書 ${formatInvoiceNumber(number)}`)}
            />
          ),
        },
      ]}
    />
  );
}
