import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { returnedMail, undoReturned, type Letter } from '@shared/api/collection/mailing';
import { ReturnStatus } from '@shared/enums/mailing';
import { formatDate, formatInvoiceNumber } from '@shared/japanese/format';
import { useMay } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { LinkButton } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { ADDRESSEE_COLUMNS, invoicePathOf, MendAddress } from './letter-parts';
import { ReturnDialog } from './return-dialog';

const TONES: Record<ReturnStatus, Tone> = { open: 'warning', corrected: 'info', reissued: 'success' };

async function undo({ id, number }: Letter): Promise<void> {
  const title = `請求書 ${formatInvoiceNumber(number)} の返送を取り消しますか？`;
  const body = 'ほかに返送がなければ、この宛先への郵送を再開します。この請求書は自動では再送されません。';
  if (!(await confirm({ title, body, action: '取り消す' }))) return;
  await call(undoReturned, { id }).then(({ message }) => toast(message), toastError);
  refreshAll();
}

export function ReturnedList(): ReactElement {
  const [adding, setAdding] = useState(false);
  const mayReissue = useMay(reissueInvoice);
  return (
    <Stack spacing={2} useFlexGap>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 2 }}>
        <Typography variant="body2" color="textSecondary" sx={{ flex: 1 }}>
          返送のあった宛先には郵送しません。住所を直し、管理者が請求書を再発行すると、その月の追加分として印刷できます。
        </Typography>
        <Button variant="contained" onClick={() => setAdding(true)}>
          返送を登録
        </Button>
      </Box>
      <ListView
        list={returnedMail}
        searchHint="請求書番号・契約番号・宛名"
        filters={<ChoiceFilter name="status" label="状態" options={ReturnStatus.options} />}
        linkOf={invoicePathOf}
        empty="返送された請求書はありません。"
        columns={[
          { label: '請求書番号', sort: 'number', cell: (row) => formatInvoiceNumber(row.number) },
          { label: '返送日', sort: 'returned_on', nowrap: true, cell: (row) => formatDate(row.returned_on) },
          ...ADDRESSEE_COLUMNS,
          { label: 'メモ', cell: (row) => row.note },
          {
            label: '状態',
            cell: ({ status }) => <StatusChip label={ReturnStatus.labelOf(status)} tone={TONES[status]} />,
          },
          {
            label: '操作',
            align: 'right',
            nowrap: true,
            cell: (row) => (
              <>
                {row.status === ReturnStatus.open && <MendAddress letter={row} />}
                {row.status === ReturnStatus.corrected && mayReissue && (
                  <LinkButton size="small" to={invoicePathOf(row)}>
                    再発行へ
                  </LinkButton>
                )}
                <Button
                  size="small"
                  aria-label={`返送を取消 ${formatInvoiceNumber(row.number)}`}
                  onClick={() => void undo(row)}
                >
                  返送を取消
                </Button>
              </>
            ),
          },
        ]}
      />
      {adding && <ReturnDialog onClose={() => setAdding(false)} />}
    </Stack>
  );
}
