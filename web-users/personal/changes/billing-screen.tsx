import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { CheckboxInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { getOwnContract, updateOwnBilling, type OwnContract } from '@shared/api/families/personal';
import { PaymentMethod } from '@shared/enums/billing';
import { BankAccountType, BillRecipient, MandateStatus } from '@shared/enums/contracts';
import { needsMandate, needsPaper } from '@shared/rules/payment-traits';
import { useMailbox } from '../../mail/mail-notes';
import { AddressInputs } from '../../ui/address-inputs';
import { Answers } from '../../ui/answers';
import { toContract } from '../../ui/back';
import { BankInputs } from '../../ui/bank-inputs';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { paymentCard } from '../../ui/payment-card';
import { RadioCards } from '../../ui/radio-cards';
import { FORM_NEEDED, UNTIL_APPROVED } from '@shared/wording/mandates';
import { RecordPage } from '../parts/record-page';
import { Whose } from '../parts/rows';
import { accountWords, BILLED_TO, feesOn } from '../parts/words';

const NEW_ACCOUNT = { account_type: BankAccountType.ordinary };

export default function BillingScreen(): ReactElement {
  const { id = '' } = useParams();
  return (
    <RecordPage query={useApi(getOwnContract, { id }, { fresh: true })} back={toContract(id)}>
      {(contract) => (
        <>
          <Whose {...contract} />
          {contract.billing ? (
            <BillingForm contract={contract} billing={contract.billing} />
          ) : (
            <Alert severity="info">
              {contract.signed
                ? BILLED_TO[contract.main_payer === 'facility' ? 'facility' : 'other']
                : '変更は、ご契約者ご本人からお願いいたします。'}
            </Alert>
          )}
        </>
      )}
    </RecordPage>
  );
}

function BillingForm({
  contract,
  billing,
}: {
  contract: OwnContract;
  billing: NonNullable<OwnContract['billing']>;
}): ReactElement {
  const navigate = useNavigate();
  const { id, version, payment_type, user_name } = contract;
  const isJoint = contract.main_payer === 'yours';
  const { account, takes_cards, payment_types, fees, ...fields } = billing;
  const onFile = account?.status === MandateStatus.stopped ? null : account;
  const form = useApiForm(updateOwnBilling, {
    defaults: { id, version, payment_type, ...fields, account: onFile ? null : NEW_ACCOUNT },
    dropsHidden: true,
    keepsDraft: true,
    success: 'お支払い方法・あて先を保存しました',
    onSaved: () => navigate(toContract(id).to),
  });
  const values = useValues(form);
  const debits = needsMandate(values.payment_type);
  const charged = feesOn(
    fees,
    values.payment_type,
    values.paperless === true && !needsPaper(values.payment_type),
  );
  const { current } = useMailbox() ?? {};
  const mailed =
    values.bill_recipient !== BillRecipient.other && current?.refused_on === null && current.address;
  const keepsAccount = onFile !== null && !values.account;
  const setAccount = (value: object | null): void =>
    form.hook.setValue('account', value, { shouldDirty: true });

  // A new account's default kind is no hidden field until its input has shown, so it would be sent alone.
  function submit(): Promise<void> {
    if (!debits) setAccount(null);
    return form.submit();
  }

  return (
    <Form form={{ ...form, submit }}>
      {isJoint && (
        <Note>まとめた請求書のお支払い方法・あて先を変えます。その請求書のご契約すべてに適用されます。</Note>
      )}
      <Panel>
        <RadioCards
          field={form.field('payment_type')}
          label="お支払い方法"
          options={PaymentMethod.options
            .filter(({ value }) => value === payment_type || payment_types.includes(value))
            .map(({ value }) => paymentCard(value, fees))}
        />
      </Panel>
      {debits && (
        <Panel title="引き落とす口座">
          {keepsAccount ? (
            <Answers items={{ ご登録の口座: accountWords(onFile) }} />
          ) : (
            <BankInputs field={(name) => form.field(`account.${name}`)} />
          )}
          {onFile && (
            <Button variant="outlined" onClick={() => setAccount(keepsAccount ? NEW_ACCOUNT : null)}>
              {keepsAccount ? '別の口座に変える' : '今の口座のままにする'}
            </Button>
          )}
        </Panel>
      )}
      <Panel>
        <RadioCards
          field={form.field('bill_recipient')}
          label="請求書のあて先"
          options={[
            { value: BillRecipient.contractor, label: 'ご契約者（あなた）' },
            ...(isJoint ? [] : [{ value: BillRecipient.user, label: `ご利用者（${user_name} 様）` }]),
            { value: BillRecipient.other, label: 'ほかの方・ほかの住所' },
          ]}
        />
        {values.bill_recipient === BillRecipient.other && (
          <>
            <TextInput field={form.field('recipient_name')} label="あて名" required />
            <AddressInputs
              postalCode={form.field('recipient_postal_code')}
              address={form.field('recipient_address')}
              required
            />
          </>
        )}
        {!needsPaper(values.payment_type) && (
          <CheckboxInput
            field={form.field('paperless')}
            label="請求書の郵送はいらない"
            help={
              mailed
                ? `請求書は、メール（${mailed}）でご案内します`
                : '請求書は、マイページでご覧いただけます'
            }
          />
        )}
      </Panel>
      <Panel title="ご請求への影響">
        <Typography>
          {fees.length > 0 ? 'ご利用' : ''}
          料金は変わりません。次に発行する請求書から変わります。発行済みの請求書は、そこに書かれた方法でお支払いください。
        </Typography>
        {charged !== '' && <Note>{charged}</Note>}
        {debits && !(keepsAccount && onFile.status === MandateStatus.active) && (
          <Note>
            {onFile && !keepsAccount && '今の口座からの引き落としは止まります。'}
            {!keepsAccount && FORM_NEEDED}
            {UNTIL_APPROVED}
          </Note>
        )}
        <SubmitButton>この内容で保存する</SubmitButton>
      </Panel>
    </Form>
  );
}
