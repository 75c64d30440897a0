import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getCardBill } from '@shared/api/collection/card';
import type { Debt, DebtStanding } from '@shared/api/families/personal-bills';
import { familyPath } from '@shared/screens/family-screens';
import { formatLongDate } from '@shared/japanese/format';
import { AmountRow, LinkRow, Rows } from './rows';
import { billName } from './words';

export function Deadline({
  due_on,
  overdue,
  debit_on,
  debit_failure,
  card_on,
  card_failure,
  instalment,
}: DebtStanding & Pick<Debt, 'due_on'>): ReactElement | null {
  if (instalment !== null) return <span>分割払い・次回 {formatLongDate(instalment.due_on)}</span>;
  if (debit_on !== null) return <span>口座からの引き落とし日 {formatLongDate(debit_on)}</span>;
  if (card_on !== null) return <span>カードの決済日 {formatLongDate(card_on)}</span>;
  if (due_on === null) return null;
  const failure =
    debit_failure !== null
      ? '引き落としができませんでした'
      : card_failure !== null && 'カードで決済できませんでした';
  const trouble = overdue ? '期限を過ぎています' : failure;
  return (
    <Box component="span" sx={trouble ? { color: 'error.main', fontWeight: 600 } : undefined}>
      お支払期限 {formatLongDate(due_on)}
      {trouble && <br />}
      {trouble}
    </Box>
  );
}

export function Credit({ amount }: { amount: number }): ReactElement | null {
  const note = '次のご請求があれば、そこから差し引きます。ご返金をご希望のときは、お電話ください。';
  return amount > 0 ? <AmountRow label="お預かりしている金額" amount={amount} note={note} /> : null;
}

export function Deposit({ amount }: { amount: number }): ReactElement | null {
  const note = 'ご利用の終了時に、最後のご請求に充てます。残りは、お返しします。';
  return amount > 0 ? <AmountRow label="お預かりしている保証金" amount={amount} note={note} /> : null;
}

export function Debts({ debts }: { debts: readonly Debt[] }): ReactElement {
  return (
    <Rows>
      {debts.map(({ invoice_id: id, month, settlement, due, ...deadline }, index) => {
        const label = month === null ? '以前からの残り' : billName({ month, settlement });
        const row = <AmountRow key={index} label={label} amount={due} note={<Deadline {...deadline} />} />;
        return id === null ? (
          row
        ) : (
          <LinkRow key={index} to={familyPath('users.billdetail', { id })}>
            {row}
          </LinkRow>
        );
      })}
    </Rows>
  );
}

interface CardButtonProps {
  invoiceId?: number;
  /** The page has just explained another way to pay, which this must not seem to be a step of. */
  instead?: boolean;
}

/** Shown only where a card can pay: for one invoice, or for all that is due. */
export function CardButton({ invoiceId, instead }: CardButtonProps): ReactElement | null {
  const bill = useApi(getCardBill, { invoice_id: invoiceId }, { quiet: true }).data?.data;
  if (bill?.obstacle !== null) return null;
  return (
    <>
      {instead && <Typography>かわりに、カードでもお支払いいただけます。</Typography>}
      <LinkButton
        variant={instead ? 'outlined' : 'contained'}
        to={familyPath('users.payment-redirect', { invoice: invoiceId })}
      >
        クレジットカードで支払う
      </LinkButton>
    </>
  );
}
