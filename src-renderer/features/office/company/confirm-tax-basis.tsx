import { Typography } from '@mui/material';
import { call } from '@renderer/platform/api';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { Yen } from '@renderer/ui/yen';
import { previewTaxBasis } from '@shared/api/billing/charges';
import { TaxBasis } from '@shared/enums/billing';
import { formatMonth, formatNumber } from '@shared/japanese/format';

/** Shows what a switch between 税込 and 税抜 does to the bills, if it does anything, and asks. */
export async function confirmTaxBasis(typed: string | number): Promise<boolean> {
  const { tax_basis } = previewTaxBasis.input.parse({ tax_basis: typed });
  const { in_force, months } = (await call(previewTaxBasis, { tax_basis })).data;
  if (months.length === 0) return true;
  const [from, to] = [TaxBasis.labelOf(in_force), TaxBasis.labelOf(tax_basis)];
  return confirm({
    title: `単価を「${from}」から「${to}」に変えますか？`,
    body: (
      <>
        <Typography variant="body2" gutterBottom>
          登録済みの単価は、数字をそのままに{to}として扱います。すべての契約の請求額（税込）が変わります。
        </Typography>
        <DataTable
          label="請求額への影響"
          rows={months}
          columns={[
            { label: '利用月', nowrap: true, cell: ({ month }) => formatMonth(month) },
            { label: '契約', align: 'right', cell: ({ contracts }) => `${formatNumber(contracts)}件` },
            { label: '変更前', align: 'right', cell: ({ before }) => <Yen amount={before} /> },
            { label: '変更後', align: 'right', cell: ({ after }) => <Yen amount={after} /> },
            {
              label: '差額',
              align: 'right',
              cell: ({ before, after }) => <Yen amount={after - before} change />,
            },
          ]}
        />
      </>
    ),
    action: `${to}に変更`,
    destructive: true,
    wide: true,
  });
}
