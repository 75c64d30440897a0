import { Box } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { KeyBar } from '@renderer/entities/queue/key-bar';
import { DataTable } from '@renderer/ui/data-table';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import type { EndRow } from '@shared/api/stays/ends';
import type { BulkOutcome } from '@shared/api/kit/bulk';
import { EndReason } from '@shared/enums/contracts';
import { formatDate } from '@shared/japanese/format';
import { END_KINDS, type EndKind } from './end-kinds';

interface BulkProps {
  kind: EndKind;
  rows: EndRow[];
  onDone: (outcome: BulkOutcome) => void;
}

export function BulkConfirm(props: BulkProps): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <KeyBar
        actions={[{ key: 'A', label: '報告どおりに確認', primary: true, run: () => setAsking(true) }]}
      />
      {asking && <BulkDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function BulkDialog({ kind, rows, onDone, onClose }: BulkProps & { onClose: () => void }): ReactElement {
  const form = useApiForm(END_KINDS[kind].confirm, {
    defaults: { items: rows.map(({ id, version }) => ({ id, version })) },
    onSaved: ({ data }) => onDone(data),
  });
  return (
    <FormDialog
      form={form}
      title={`${rows.length}件の終了を確認`}
      action="確認"
      focusAction
      onClose={onClose}
    >
      <Box sx={{ typography: 'body2' }}>報告された終了日と理由で確定します。請求額は変わりません。</Box>
      <DataTable
        label="確認する終了"
        rows={rows}
        columns={[
          { label: '利用者', nowrap: true, cell: (row) => row.user_name },
          { label: '終了するもの', cell: (row) => (kind === 'detail' ? row.menu_name : '契約全体') },
          { label: '終了日', nowrap: true, cell: (row) => row.end_on && formatDate(row.end_on) },
          { label: '理由', nowrap: true, cell: (row) => row.end_reason && EndReason.labelOf(row.end_reason) },
        ]}
      />
    </FormDialog>
  );
}
