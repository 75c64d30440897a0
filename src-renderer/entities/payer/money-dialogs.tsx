import { Alert, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Account } from '@shared/api/billing/payers';
import { recordRefund } from '@shared/api/billing/ledger';
import { PaymentType } from '@shared/enums/billing';
import { dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import { formatInvoiceNumber, formatNumber, formatYen } from '@shared/japanese/format';
import { parseYen } from '@shared/japanese/numbers';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useValues } from '@renderer/ui/form/use-api-form';
import { useDatedForm } from '@renderer/ui/form/use-dated-form';
import { RefundMethod } from '@shared/rules/payment-traits';
import { payerName, standing } from './names';
import { PaymentInputs, usePaymentForm } from './payment-inputs';

interface MoneyDialogProps {
  account: Account;
  onClose: () => void;
}

interface PaymentDialogProps extends MoneyDialogProps {
  due: number;
  /** The invoice to settle first. */
  invoice?: { id: number; number: number };
}

function useToday(): IsoDate {
  return useState(() => dateInJapan(new Date()))[0];
}

export function PaymentDialog({ account, due, invoice, onClose }: PaymentDialogProps): ReactElement {
  const form = usePaymentForm(
    {
      payer_id: account.id,
      invoice_id: invoice?.id ?? null,
      amount: due > 0 ? formatNumber(due) : '',
      paid_on: useToday(),
      method: account.payment_type === PaymentType.consolidated ? PaymentType.transfer : account.payment_type,
      note: '',
    },
    onClose,
  );
  const amount = parseYen(String(useValues(form).amount ?? ''));
  const excess = amount.ok ? amount.value - Math.max(0, account.balance) : 0;

  return (
    <FormDialog form={form} title="入金の登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        {payerName(account)}の{standing(account.balance)}
        {invoice ? `請求書 ${formatInvoiceNumber(invoice.number)} から` : '古い請求から順に'}充当します。
      </Typography>
      <Fields>
        <PaymentInputs form={form} autoFocus />
      </Fields>
      {excess > 0 && (
        <Alert severity="info" role="status">
          残高より{formatYen(excess)}多い金額です。前もって預かる保証金は、契約の画面で登録します。
        </Alert>
      )}
    </FormDialog>
  );
}

export function RefundDialog({ account, onClose }: MoneyDialogProps): ReactElement {
  const form = useDatedForm(recordRefund, {
    defaults: {
      payer_id: account.id,
      amount: formatNumber(-account.balance),
      refunded_on: useToday(),
      method: PaymentType.transfer,
      reason: '',
    },
    success: ({ data }) => `返金を登録しました。${standing(data.balance)}`,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="返金の登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        {payerName(account)}の{standing(account.balance)}返金した額を記録します。送金は行いません。
      </Typography>
      <Fields>
        <YenInput field={form.field('amount')} label="返金額" required autoFocus span={2} />
        <DateInput field={form.field('refunded_on')} label="返金日" recent required span={2} />
        <SelectInput
          field={form.field('method')}
          label="返金方法"
          required
          span={2}
          options={RefundMethod.options}
        />
        <TextInput field={form.field('reason')} label="理由" required />
      </Fields>
    </FormDialog>
  );
}
