import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { ContractorInputs } from '@renderer/entities/contract/contractor-inputs';
import { useMay } from '@renderer/entities/login/login';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { CheckboxInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { changeContractor, type Contract } from '@shared/api/stays/contracts';
import { BillRecipient, RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { Relationship } from '@shared/enums/people';
import { hasNamedMain, paysPart } from '@renderer/entities/payer/names';
import { AddressWarning } from './address-warning';
import { describeUnpaid, offerToReissue } from './offer-to-reissue';

export function ContractorDialog({
  contract,
  onClose,
}: {
  contract: Contract;
  onClose: () => void;
}): ReactElement {
  const { id, version, contractor, billing, requests } = contract;
  const mayReissue = useMay(reissueInvoice);
  const unpaid = billing?.unpaid_invoices ?? [];
  const asking = requests.some(
    ({ origin, status }) => origin === RequestOrigin.family && status === RequestStatus.pending,
  );

  const form = useApiForm(changeContractor, {
    defaults: { id, version },
    dropsHidden: true,
    success: '契約者を変更しました',
    onSaved({ data }) {
      onClose();
      if (data.readdressed && mayReissue && unpaid.length > 0) void offerToReissue(unpaid, '契約者の変更');
    },
  });
  const typed = useValues(form);
  const billedToContractor =
    billing !== undefined &&
    (billing.main_payer_id === billing.own_payer_id || paysPart(billing)) &&
    contract.bill_recipient !== BillRecipient.user &&
    !typed.keep_recipient;
  const signer =
    typed.relationship === Relationship.self ? contract.user : (typed.contractor_user_id ?? typed.contractor);

  return (
    <FormDialog form={form} title="契約者変更" action="変更" onClose={onClose}>
      {contractor && (
        <Alert severity="warning">
          別の方に変更すると、{contractor.name} 様はこの契約をマイページで見られなくなります。
          {billing?.mandate &&
            '登録されている振替口座も外れます。新しい口座の依頼書が銀行で承認されるまでは、払込票などでのお支払いです。'}
          {billing &&
            hasNamedMain(billing) &&
            '主な請求先がこの方の場合は、新しい契約者への請求に変わります。'}
          {asking && '回答待ちの申請は却下します。'}
        </Alert>
      )}
      {unpaid.length > 0 && (
        <Alert severity="info" role="note">
          {describeUnpaid(unpaid)}
          {mayReissue
            ? '変更の後に、新しい契約者あてに再発行できます。'
            : '新しい契約者あての再発行は、本社管理者に依頼してください。'}
        </Alert>
      )}
      <ContractorInputs form={form} autoFocus />
      {billedToContractor && <AddressWarning to={signer} />}
      <Fields>
        {contractor && billing?.recipient_name && (
          <CheckboxInput
            field={form.field('keep_recipient')}
            label={`請求書は引き続き「${billing.recipient_name}」へ送る`}
            help="選ばなければ、新しい契約者へ送ります"
          />
        )}
        <TextInput field={form.field('reason')} label="理由" required />
      </Fields>
    </FormDialog>
  );
}
