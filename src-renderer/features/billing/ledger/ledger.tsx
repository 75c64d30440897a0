import { Alert, Box, Button } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { recordRefund, type LedgerEntry } from '@shared/api/billing/ledger';
import type { Account } from '@shared/api/billing/payers';
import { PaymentType } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';
import { ApprovalKind } from '@shared/enums/approvals';
import { pathTo } from '@shared/screens/screens';
import { useMay } from '@renderer/entities/login/login';
import { Figures } from '@renderer/ui/figures';
import { Section } from '@renderer/ui/page';
import { ArrearsHistory } from './arrears-history';
import { EntryTable } from './entry-table';
import { PaymentDialog, RefundDialog } from '@renderer/entities/payer/money-dialogs';
import { TextLink } from '@renderer/ui/links';
import { PayerCard } from '@renderer/entities/payer/payer-card';

interface LedgerProps {
  title: string;
  account: Account;
  entries: readonly LedgerEntry[];
  awaiting: readonly { kind: ApprovalKind; amount: number }[];
  /** Whether its 入金を登録 is the page's main action. */
  primary: boolean;
  /** A notice above the balance. */
  children?: ReactNode;
}

export function Ledger({ title, account, entries, awaiting, primary, children }: LedgerProps): ReactElement {
  const [dialog, setDialog] = useState<'payment' | 'refund' | null>(null);
  const mayRefund = useMay(recordRefund);
  const { balance, overdue_amount, payment_type } = account;
  const close = (): void => setDialog(null);

  return (
    <>
      <Section
        flush
        title={title}
        actions={
          <>
            {mayRefund && balance < 0 && (
              <Button variant="outlined" onClick={() => setDialog('refund')}>
                返金を登録
              </Button>
            )}
            <Button variant={primary ? 'contained' : 'outlined'} onClick={() => setDialog('payment')}>
              入金を登録
            </Button>
          </>
        }
      >
        <Box sx={{ px: 2, pb: 2 }}>
          {children}
          {payment_type === PaymentType.card && <PayerCard id={account.id} />}
          {awaiting.length > 0 && (
            <Alert severity="warning" role="note" sx={{ mb: 2 }}>
              <TextLink underline="always" to={pathTo('payments', { tab: 'approvals' })}>
                承認待ち
              </TextLink>
              ：
              {awaiting
                .map(({ kind, amount }) => `${ApprovalKind.labelOf(kind)} ${formatYen(amount)}`)
                .join('、')}
              。承認されるまで、残高には入りません。
            </Alert>
          )}
          <Figures
            items={{
              [balance < 0 ? '預り金' : '残高']: {
                value: formatYen(Math.abs(balance)),
                note:
                  balance < 0 ? '次の請求に充当されます' : `支払方法 ${PaymentType.labelOf(payment_type)}`,
              },
              ...(overdue_amount > 0 && {
                うち期限超過: { value: <Box sx={{ color: 'error.main' }}>{formatYen(overdue_amount)}</Box> },
              }),
            }}
          />
        </Box>
        <EntryTable account={account} entries={entries} />
        {dialog === 'payment' && <PaymentDialog account={account} due={balance} onClose={close} />}
        {dialog === 'refund' && <RefundDialog account={account} onClose={close} />}
      </Section>
      <ArrearsHistory payerId={account.id} />
    </>
  );
}
