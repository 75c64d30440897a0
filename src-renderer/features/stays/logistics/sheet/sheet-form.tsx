import { Alert, Box, Button, Card, TextField, Typography } from '@mui/material';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { refreshAll } from '@renderer/platform/queries';
import { confirmDiscard } from '@renderer/ui/form/unsaved';
import { keepImeKeys } from '@renderer/ui/ime';
import type { Sheet } from '@shared/api/stays/distributions';
import { TaxBasis } from '@shared/enums/billing';
import { formatYenChange } from '@shared/japanese/format';
import { Blank } from '../blank';
import { chargeOf, openCells, piecePriceOf, withPlanned } from './entries';
import { EntryAlerts } from './entry-alerts';
import { SheetGrid } from './sheet-grid';
import { useEntries } from './use-entries';

/** One ward and day. Give it a key, so that another starts with no entries. */
export function SheetForm({ sheet }: { sheet: Sheet }): ReactElement {
  const editing = useEntries(sheet);
  const { entries, setEntries, ready, reasonError } = editing;
  const [reason, setReason] = useState('');
  const isPartner = useUser().customer !== null;
  const ahead = sheet.date > sheet.today;
  const count = Object.keys(entries).length;
  const late = sheet.late && ready.some((entry) => piecePriceOf(sheet, entry) !== null);
  const charge = chargeOf(sheet, ready);
  const unfilled = sheet.rows.filter((row) => openCells(entries, row).length > 0).length;

  const save = (): void => void editing.save(late || reasonError ? reason : '');
  function saveByKey({ key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (key === 'Enter' && (ctrlKey || metaKey)) save();
  }
  async function discard(): Promise<void> {
    if (!(await confirmDiscard())) return;
    setEntries({});
    if (editing.lost) refreshAll();
  }

  return (
    <Box onKeyDownCapture={keepImeKeys} onKeyDown={saveByKey} sx={{ display: 'contents' }}>
      {ahead && <Alert severity="info">先の日付です。予定を表示しています。</Alert>}
      {sheet.late && (
        <Alert severity="warning">
          請求額確定日を過ぎた月です。都度払いの品物は、
          {isPartner ? '本社が承認した後に反映されます。' : '理由を記録して反映します。'}
        </Alert>
      )}
      {sheet.rows.length === 0 ? (
        <Blank>この日の利用者はいません。</Blank>
      ) : (
        <Card sx={{ display: 'flex', flexDirection: 'column', minHeight: 200 }}>
          <SheetGrid sheet={sheet} entries={entries} setEntries={setEntries} />
        </Card>
      )}
      <EntryAlerts sheet={sheet} editing={editing} />
      {!ahead && sheet.rows.length > 0 && (
        <Box sx={{ display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1.5 }}>
          <Button
            variant="outlined"
            disabled={unfilled === 0}
            onClick={() => setEntries((current) => withPlanned(current, sheet, sheet.rows))}
          >
            全員を予定どおりに入力{unfilled > 0 && `（${unfilled}人）`}
          </Button>
          {(late || reasonError) && (
            <TextField
              label="理由"
              required
              value={reason}
              onChange={({ target }) => setReason(target.value)}
              error={reasonError !== undefined}
              helperText={reasonError}
              slotProps={{ inputLabel: { shrink: true } }}
              sx={{ flex: '1 1 220px' }}
            />
          )}
          <Typography
            role="status"
            variant="body2"
            color={count > 0 ? 'textPrimary' : 'textSecondary'}
            sx={{ ml: 'auto' }}
          >
            {count > 0 ? `未保存 ${count}件` : '未保存の入力はありません'}
            {charge !== 0 && (
              <strong>
                ・請求 {formatYenChange(charge)}
                {sheet.tax_basis === TaxBasis.exclusive && '（税抜）'}
              </strong>
            )}
          </Typography>
          <Button disabled={count === 0} onClick={() => void discard()}>
            破棄
          </Button>
          <Button
            variant="contained"
            sx={{ minWidth: 112 }}
            disabled={ready.length === 0}
            aria-keyshortcuts="Control+Enter"
            title="Ctrl+Enter"
            onClick={save}
          >
            {late && isPartner ? '本社に申請' : '保存'}
          </Button>
        </Box>
      )}
    </Box>
  );
}
