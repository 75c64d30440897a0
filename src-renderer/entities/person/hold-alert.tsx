import { Alert, AlertTitle, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Hold } from '@shared/api/people/holds';
import { formatDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { LinkButton } from '../../ui/links';
import { ConfirmPayerDialog } from './confirm-payer-dialog';

const BUTTON = {
  size: 'small',
  color: 'inherit',
  variant: 'outlined',
  sx: { whiteSpace: 'nowrap' },
} as const;

/** Says that a death holds a contract's collection, and offers the next step to lift it. */
export function HoldAlert({ hold }: { hold: Hold }): ReactElement {
  const [confirming, setConfirming] = useState(false);
  const deaths = hold.deceased
    .map(({ name, died_on }) => `${name} さん（${formatDate(died_on)}）`)
    .join('、');
  const action = !hold.payer_died ? (
    <Button {...BUTTON} onClick={() => setConfirming(true)}>
      支払者を確認
    </Button>
  ) : (
    hold.contractor_died && (
      <LinkButton
        {...BUTTON}
        to={pathTo('contracts.edit', { id: hold.contract_id, edit: 'changeContractor' })}
      >
        契約者を変更
      </LinkButton>
    )
  );
  return (
    <>
      <Alert role="status" severity="error" action={action}>
        <AlertTitle>契約 {hold.contract_no} の口座振替・郵送・督促を保留中</AlertTitle>
        {deaths}が亡くなっています。
        {hold.payer_died
          ? '請求書の宛先がご本人のままです。契約者か送付先を、支払う方に変更してください。'
          : `${hold.payer_name} さんが支払うことを確認してください。`}
      </Alert>
      {confirming && <ConfirmPayerDialog hold={hold} onClose={() => setConfirming(false)} />}
    </>
  );
}
