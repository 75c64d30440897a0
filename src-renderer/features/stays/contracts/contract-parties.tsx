import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { PersonFacts } from '@renderer/entities/person/person-facts';
import { Facts } from '@renderer/ui/facts';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import { Yen } from '@renderer/ui/yen';
import type { Contract } from '@shared/api/stays/contracts';
import { PaymentType } from '@shared/enums/billing';
import { BankAccountType, BillRecipient, MandateStatus } from '@shared/enums/contracts';
import { Relationship } from '@shared/enums/people';
import { formatAccount } from '@shared/japanese/bank-account';
import { formatAddress } from '@shared/japanese/format';
import { needsMandate } from '@shared/rules/payment-traits';
import { pathTo } from '@shared/screens/screens';
import { BillingDialog } from './edits/billing-dialog';

/** Who uses, who signed, and how they pay. */
export function ContractParties({ contract }: { contract: Contract }): ReactElement {
  const { user, contractor, relationship, billing } = contract;
  const [editing, setEditing] = useState(false);
  const signedBySelf = contractor?.id === user.id;

  return (
    <>
      <Section title={signedBySelf ? '利用者（契約者本人）' : '利用者'}>
        <PersonFacts person={user} />
      </Section>
      {!signedBySelf && (
        <Section title="契約者">
          {contractor ? (
            <PersonFacts
              person={contractor}
              more={{ 続柄: relationship !== null && Relationship.labelOf(relationship) }}
            />
          ) : (
            <Typography variant="body2">まだ決まっていません。</Typography>
          )}
        </Section>
      )}
      <Section
        title="支払い"
        actions={
          billing && (
            <Button size="small" onClick={() => setEditing(true)}>
              支払方法・送付先を変更
            </Button>
          )
        }
      >
        <PaymentFacts contract={contract} />
      </Section>
      {billing && editing && (
        <BillingDialog contract={contract} billing={billing} onClose={() => setEditing(false)} />
      )}
    </>
  );
}

function PaymentFacts({
  contract: { payment_type, bill_recipient, billing, user_id },
}: {
  contract: Contract;
}): ReactElement {
  const consolidated = payment_type === PaymentType.consolidated;
  const mandate = billing?.mandate;
  const elsewhere =
    billing?.recipient_name &&
    [billing.recipient_name, formatAddress(billing.recipient_postal_code, billing.recipient_address)].join(
      '\n',
    );
  return (
    <Facts
      items={{
        支払方法: PaymentType.labelOf(payment_type),
        送付先: !consolidated && (elsewhere ?? BillRecipient.labelOf(bill_recipient)),
        郵送: !consolidated && billing?.paperless === true && 'なし（マイページで確認）',
        振替口座: mandate
          ? `${formatAccount(mandate, BankAccountType.labelOf(mandate.account_type))}\n${mandate.holder}（${MandateStatus.labelOf(mandate.status)}）`
          : billing !== undefined && needsMandate(payment_type) && '未登録',
        残高: billing !== undefined && (!consolidated || billing.balance !== 0) && (
          <TextLink to={pathTo('serviceUsers.billIndex', { id: user_id })} underline="always">
            <Yen amount={billing.balance} />
          </TextLink>
        ),
        社内メモ: billing?.note ?? false,
      }}
    />
  );
}
