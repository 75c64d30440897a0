import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { issueReceipt, listReceipts } from '@shared/api/billing/receipts';
import { formatInstant, formatYen } from '@shared/japanese/format';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';

/** The receipts that an invoice's payments allow, and every issue so far, the family's own included. */
export function Receipts({ id }: { id: number }): ReactElement {
  return (
    <Section title="領収書">
      <Loaded query={useApi(listReceipts, { id })}>
        {({ data: { available, issued, paid_by_another } }) => (
          <Stack spacing={1} useFlexGap sx={{ alignItems: 'start' }}>
            {paid_by_another > 0 && (
              <Typography variant="body2">
                {formatYen(paid_by_another)}
                は、付け替える前の請求先からの入金です。その領収書は、元の請求書から発行します。
              </Typography>
            )}
            {available.length === 0 && paid_by_another === 0 && (
              <Typography variant="body2">この請求書への入金がないため、発行できません。</Typography>
            )}
            {available.map(({ tenure, name, amount, reissue, needs_stamp }) => (
              <div key={tenure}>
                <Typography variant="body2" gutterBottom>
                  {name} 宛　{formatYen(amount)}
                  {needs_stamp && '（紙で渡すときは収入印紙が必要）'}
                </Typography>
                <DownloadButton
                  variant="outlined"
                  endpoint={issueReceipt}
                  input={{ id, tenure }}
                  onFetched={refreshAll}
                >
                  {reissue ? '領収書をもう一度発行' : '領収書を発行'}
                </DownloadButton>
              </div>
            ))}
            {issued.map(({ receipt_no, amount, issued_at, issued_by, state }) => (
              <Typography key={receipt_no} component="div" variant="body2" color="textSecondary">
                {receipt_no}　{formatYen(amount)}{' '}
                {state === 'void' && <StatusChip label="無効（入金の訂正）" tone="error" />}
                {state === 'replaced' && <StatusChip label="再発行済み" />}
                <br />
                {formatInstant(issued_at)} {issued_by} が発行
              </Typography>
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
