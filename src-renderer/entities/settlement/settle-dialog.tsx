import { Alert, Box } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { Contract } from '@shared/api/stays/contracts';
import { EndReason, RequestStatus } from '@shared/enums/contracts';
import type { Input, Output } from '@shared/api/kit/endpoint';
import { PaymentMethod, PaymentType } from '@shared/enums/billing';
import { earlier, type IsoDate } from '@shared/japanese/calendar';
import { endReasonsFor } from '@shared/enums/published';
import { formatYen } from '@shared/japanese/format';
import { getPaymentTypes } from '@shared/api/office/company';
import { needsMandate } from '@shared/rules/payment-traits';
import { previewSettlement, settle } from '@shared/api/billing/settlement';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { useApiForm, useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApi } from '@renderer/platform/queries';
import { useDebounced } from '@renderer/ui/use-debounced';
import { SettlementView } from './settlement-view';
import { useUser } from '../login/login';

interface SettleDialogProps {
  contract: Contract;
  /** As it was chosen on the ward's sheet. */
  lastDay: IsoDate | null;
  onSettled: (answer: Output<typeof settle>['data']) => void;
  onClose: () => void;
}

const METHODS = PaymentMethod.options.map((option) =>
  option.value === PaymentType.cash ? { ...option, label: '現金（いま受け取る）' } : option,
);

/** Ends the stay, bills it and takes the cash, in one step. What it will come to shows before anything is saved. */
export function SettleDialog({
  contract,
  lastDay,
  onSettled,
  onClose,
}: SettleDialogProps): ReactElement | null {
  const { id, version, today } = contract;
  const { role, customer } = useUser();
  const working = useApi(getPaymentTypes, {}, { quiet: true }).data?.data ?? [];
  const [asked, setAsked] = useState<string[]>([]);
  const [isSaved, setSaved] = useState(false);
  const form: ApiForm<typeof settle> = useApiForm(settle, {
    defaults: {
      id,
      version,
      end_on: earlier(lastDay ?? contract.end_on ?? today, today),
      end_reason: contract.end_reason ?? EndReason.discharge,
      payment_type: contract.payment_type,
    },
    onRefused: ({ errors }) => setAsked([...asked, ...Object.keys(errors)]),
    onSaved: ({ data }) => {
      setSaved(true);
      onSettled(data);
    },
  });
  const { end_on, end_reason, payment_type, from_month } = useValues(form);
  // As text, so that an unchanged form is an unchanged value.
  const typed = JSON.stringify({ id, end_on: typedDate(end_on), end_reason, payment_type, from_month });
  const settled = useDebounced(typed);
  const query = useApi(previewSettlement, JSON.parse(settled) as Input<typeof previewSettlement>, {
    quiet: true,
    fresh: true,
  });
  const preview = typed === settled && !query.isFetching && !query.isError ? query.data?.data : undefined;
  const takesCash = payment_type === PaymentType.cash;
  // It stays once it has shown, so that it does not vanish under the clerk's cursor.
  const [wantsMonth, setWantsMonth] = useState(false);
  if (
    !wantsMonth &&
    (preview?.asks_month || (query.error instanceof ApiError && 'from_month' in query.error.errors))
  )
    setWantsMonth(true);

  // Nothing is sent before its figures are on screen, and they go with it.
  async function submit(): Promise<void> {
    if (!preview) return;
    form.set('confirmed', { total: preview.total, to_pay: preview.to_pay });
    form.set('take_cash', takesCash);
    await form.submit();
  }

  // The address closes it a moment later. Until then it would show a fresh preview, with nothing to bill.
  if (isSaved) return null;

  return (
    <FormDialog
      form={{ ...form, submit }}
      wide
      title={`退院精算　${contract.user.name}`}
      onClose={onClose}
      action={
        takesCash && preview && preview.to_pay > 0
          ? `${formatYen(preview.to_pay)}を受け取って精算`
          : '精算する'
      }
    >
      <Fields>
        <DateInput field={form.field('end_on')} label="最終日" required span={2} />
        <SelectInput
          field={form.field('end_reason')}
          label="終了理由"
          required
          span={2}
          disabled={typedDate(end_on) === contract.end_on}
          options={endReasonsFor(role).options}
        />
        <SelectInput
          field={form.field('payment_type')}
          label="今回の支払方法"
          required
          span={2}
          options={METHODS.filter(
            ({ value }) =>
              value === contract.payment_type || (working.includes(value) && !needsMandate(value)),
          )}
        />
        {wantsMonth && (
          <TextInput
            field={form.field('from_month')}
            label="請求する最初の月"
            placeholder="2026-10"
            help="以前のシステムで請求済みの月は除きます"
            span={2}
          />
        )}
        {asked.includes('reason') && customer === null && (
          <TextInput field={form.field('reason')} label="理由" required />
        )}
      </Fields>
      {contract.requests.some(({ status }) => status === RequestStatus.pending) && (
        <Alert severity="warning">承認待ちの申請があります。その内容は、この精算に含みません。</Alert>
      )}
      <Box aria-live="polite" sx={{ minHeight: 200 }}>
        {query.isError && <Alert severity="error">{messageOf(query.error)}</Alert>}
        {preview && <SettlementView preview={preview} />}
      </Box>
    </FormDialog>
  );
}
