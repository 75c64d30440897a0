import { Alert, Box, Button, Checkbox, Typography } from '@mui/material';
import { useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import type { ReminderPreview } from '@shared/api/collection/arrears';
import { sum } from '@shared/kit/collections';
import { LeftOut } from '@shared/enums/arrears';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { DataTable } from '@renderer/ui/data-table';
import { Yen } from '@renderer/ui/yen';
import { payerName } from '../payer/names';

interface PreviewProps {
  preview: ReminderPreview;
  unticked: readonly number[];
  onChange: (unticked: number[]) => void;
}

const SCROLLING = { '& > [role=group]': { maxHeight: '36vh' } };

export function ReminderPreviewView({ preview, unticked, onChange }: PreviewProps): ReactElement {
  const { ready, ready_count, left_out, left_out_count } = preview;
  const [shownId, setShownId] = useState<number | null>(null);
  const shown = ready.find(({ payer }) => payer.id === shownId) ?? ready[0];
  const ticked = ready.filter(({ payer }) => !unticked.includes(payer.id));
  const wording = useRef<HTMLElement>(null);

  function show(payerId: number): void {
    flushSync(() => setShownId(payerId));
    wording.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <>
      {preview.unmatched_count > 0 && (
        <Alert severity="warning" role="note">
          消込待ちの振込とコンビニ収納が{formatNumber(preview.unmatched_count)}
          件あります。入金した可能性のある方は、はじめは選択していません。先に「入金消込」で確かめてください。
        </Alert>
      )}
      <Box sx={SCROLLING}>
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 2 }}>
          <Typography variant="h3">
            送る相手 {ticked.length}件 {formatYen(sum(ticked, ({ amount }) => amount))}
          </Typography>
          {ready.length > 1 && (
            <Button
              size="small"
              onClick={() => onChange(ticked.length > 0 ? ready.map(({ payer }) => payer.id) : [])}
            >
              {ticked.length > 0 ? '選択を解除' : 'すべて選択'}
            </Button>
          )}
        </Box>
        {ready_count > ready.length && (
          <Typography variant="body2">
            一度に送れるのは{ready.length}件までです。残りの{formatNumber(ready_count - ready.length)}
            件は、このあと続けて送れます。
          </Typography>
        )}
        <DataTable
          label="送る相手"
          rows={ready}
          empty="いま督促できる相手はいません。"
          columns={[
            {
              label: '選択',
              nowrap: true,
              cell: ({ payer }) => (
                <Checkbox
                  size="small"
                  sx={{ p: 0.5 }}
                  checked={!unticked.includes(payer.id)}
                  onChange={(_, on) =>
                    onChange(on ? unticked.filter((id) => id !== payer.id) : [...unticked, payer.id])
                  }
                  slotProps={{ input: { 'aria-label': `${payerName(payer)}に送る` } }}
                />
              ),
            },
            {
              label: '利用者・請求先',
              cell: ({ payer, caution }) => (
                <Box sx={{ minWidth: 170 }}>
                  {payerName(payer)}
                  {caution && (
                    <Typography variant="caption" component="div" color="warning">
                      {caution}
                    </Typography>
                  )}
                </Box>
              ),
            },
            { label: '宛名', nowrap: true, cell: (row) => row.recipient_name },
            { label: '送り先', cell: (row) => row.destination },
            { label: '段階', nowrap: true, cell: (row) => row.stage_name },
            { label: '金額', align: 'right', cell: (row) => <Yen amount={row.amount} /> },
            {
              label: '文面',
              cell: (row) => (
                <Button size="small" disabled={row === shown} onClick={() => show(row.payer.id)}>
                  表示
                </Button>
              ),
            },
          ]}
        />
      </Box>
      {shown && (
        <Box
          component="section"
          ref={wording}
          aria-label="文面"
          sx={{ p: 2, borderRadius: 1, bgcolor: 'background.default' }}
        >
          <Typography variant="h3">
            {shown.recipient_name}あての文面（{shown.stage_name}）
          </Typography>
          <Typography variant="body2" sx={{ mt: 1, whiteSpace: 'pre-wrap' }}>
            {shown.text}
          </Typography>
        </Box>
      )}
      {left_out_count > 0 && (
        <Box sx={SCROLLING}>
          <Typography variant="h3" sx={{ mb: 0.5 }}>
            送らない相手 {formatNumber(left_out_count)}件
            {left_out_count > left_out.length && `（先頭の${left_out.length}件を表示）`}
          </Typography>
          <DataTable
            label="送らない相手"
            rows={left_out}
            columns={[
              { label: '利用者・請求先', cell: ({ payer }) => payerName(payer) },
              { label: '理由', cell: ({ reason }) => LeftOut.labelOf(reason) },
              { label: '補足', cell: ({ detail }) => detail },
            ]}
          />
        </Box>
      )}
    </>
  );
}
