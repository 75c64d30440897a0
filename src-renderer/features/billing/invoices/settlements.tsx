import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import type { Invoice } from '@shared/api/billing/invoices';
import { sum } from '@shared/kit/collections';
import { EntryKind, InvoiceStatus } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';
import { DataTable } from '@renderer/ui/data-table';
import { Figures } from '@renderer/ui/figures';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import { Yen } from '@renderer/ui/yen';
import { ReverseButton } from '@renderer/entities/payer/entry-actions';
import { entryName, invoicePath } from '@renderer/entities/payer/names';

/** The total, and what is set against it: payments for an invoice, debts for a credit note. */
export function Settlements({
  invoice: { total, taxes, remaining, status, settlements },
}: {
  invoice: Invoice;
}): ReactElement {
  const [whole, open] = total < 0 ? ['返還額（税込）', '預り金'] : ['請求額（税込）', '未入金'];
  return (
    <Section title="金額と入金" flush>
      <Box sx={{ px: 2, pb: 2 }}>
        <Figures
          items={{
            [whole]: {
              value: formatYen(Math.abs(total)),
              note: `うち消費税 ${formatYen(Math.abs(sum(taxes, ({ tax }) => tax)))}`,
            },
            ...(status !== InvoiceStatus.voided && { [open]: { value: formatYen(Math.abs(remaining)) } }),
          }}
        />
      </Box>
      {settlements.length > 0 && (
        <DataTable
          label="入金と充当"
          rows={settlements}
          columns={[
            {
              label: total < 0 ? '充当先' : '入金・充当',
              cell: ({ entry }) =>
                entry.kind === EntryKind.invoice && entry.invoice ? (
                  <TextLink to={invoicePath(entry.invoice)}>
                    {entry.amount < 0 && '返還請求書 '}
                    {entryName(entry)}
                  </TextLink>
                ) : (
                  entryName(entry)
                ),
            },
            { label: '備考', cell: ({ entry }) => entry.note },
            { label: '金額', align: 'right', cell: ({ entry }) => <Yen amount={Math.abs(entry.amount)} /> },
            { label: 'うちこの請求書の分', align: 'right', cell: ({ amount }) => <Yen amount={amount} /> },
            {
              label: '操作',
              align: 'right',
              cell: ({ entry }) => <ReverseButton key={entry.id} entry={entry} />,
            },
          ]}
        />
      )}
    </Section>
  );
}
