import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { LinkButton } from '@renderer/ui/links';
import type { ContractHead, OwnContract } from '@shared/api/families/personal';
import { MenuKind, PaymentType } from '@shared/enums/billing';
import { BillRecipient, MandateStatus, ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { familyPath } from '@shared/screens/family-screens';
import { formatAddress } from '@shared/japanese/format';
import { needsMandate } from '@shared/rules/payment-traits';
import { goodsName } from '@shared/wording/wishes';
import { MailButton } from '../../mail/mail-notes';
import { Answers } from '../../ui/answers';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { Rows } from '../parts/rows';
import { accountWords, BILLED_TO, feesOn, paidElsewhere, periodWords } from '../parts/words';
import { OneBillButtons } from './one-bill';

type Billing = NonNullable<OwnContract['billing']>;

/** Why the caller cannot ask for a change to the services or the place. */
export function obstacleToWishes({ signed, process_status, service_state }: ContractHead): string | null {
  if (!signed) return '変更は、ご契約者ご本人からお願いいたします。';
  if (process_status === ProcessStatus.cancelled) return 'このお申込みは、取り消されています。';
  if (process_status !== ProcessStatus.accepted)
    return '変更は、お申込みの受付が済んでから承ります。お急ぎのときは、お電話ください。';
  return service_state === ServiceState.ended
    ? 'ご利用は終了しています。記録に誤りがあるときは、お電話ください。'
    : null;
}

/** The details that run today or are still to come. */
export function liveDetails({ details, today }: OwnContract): OwnContract['details'] {
  return details.filter(({ end_on }) => end_on === null || end_on >= today);
}

export function Services({ contract }: { contract: OwnContract }): ReactElement {
  const { id, user_id, ward_name, room, contract_no } = contract;
  const obstacle = obstacleToWishes(contract);
  const live = liveDetails(contract);
  const ways = {
    サービスを追加する: familyPath('users.service.create', { id }),
    '病棟・お部屋が変わった': familyPath('users.contracts.ward', { id }),
    [contract.service_state === ServiceState.upcoming ? 'ご利用を取りやめる・終了する' : 'ご利用を終了する']:
      familyPath('users.service.close', { id }),
  };
  return (
    <Panel title="ご契約の内容">
      <Rows>
        {(live.length > 0 ? live : contract.details).map((detail) => {
          const name = goodsName(detail.menu_name, detail.spec_name, detail.quantity);
          return (
            <Box key={detail.id} sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
              <Box sx={{ flex: '1 1 11rem' }}>
                <Typography sx={{ fontWeight: 600 }}>{name}</Typography>
                <Typography color="textSecondary">{periodWords(detail)}</Typography>
              </Box>
              {obstacle === null && (
                <LinkButton
                  variant="outlined"
                  aria-label={`${detail.menu_kind === MenuKind.base ? 'プラン' : ''}「${name}」を変更`}
                  to={familyPath('users.service.edit', { id: detail.id })}
                >
                  変更
                </LinkButton>
              )}
            </Box>
          );
        })}
        <Answers
          items={{ '病棟・お部屋': [ward_name, room].filter(Boolean).join(' '), 契約番号: contract_no }}
        />
      </Rows>
      {obstacle === null ? (
        Object.entries(ways).map(([label, to]) => (
          <LinkButton key={label} variant="outlined" to={to}>
            {label}
          </LinkButton>
        ))
      ) : (
        <Typography color="textSecondary">{obstacle}</Typography>
      )}
      <LinkButton to={familyPath('users.shipmentIndex', { id })}>お届けの状況を見る</LinkButton>
      <LinkButton to={familyPath('users.user', { id: user_id })}>ご利用者の情報を見る</LinkButton>
    </Panel>
  );
}

function recipientWords(billing: Billing): string {
  if (billing.bill_recipient !== BillRecipient.other)
    return `ご${BillRecipient.labelOf(billing.bill_recipient)}`;
  return `${billing.recipient_name ?? ''} 様\n${formatAddress(billing.recipient_postal_code, billing.recipient_address) ?? ''}`;
}

export function Payment({ contract }: { contract: OwnContract }): ReactElement {
  const { id, payment_type, billing, main_payer, one_bill } = contract;
  const elsewhere = paidElsewhere(contract);
  if (elsewhere) {
    return (
      <Panel title="お支払い">
        <Typography>{elsewhere}</Typography>
      </Panel>
    );
  }
  const debits = billing !== null && needsMandate(payment_type);
  const account = debits ? billing.account : null;
  return (
    <Panel title="お支払い">
      {main_payer === 'yours' && <Typography>{BILLED_TO.yours}</Typography>}
      <Answers
        items={{
          お支払い方法: (billing !== null || main_payer === 'own') && PaymentType.labelOf(payment_type),
          引き落とす口座: account && accountWords(account),
          請求書のあて先: billing && recipientWords(billing),
          請求書の郵送: billing && (billing.paperless ? '郵送しない（マイページで見る）' : '郵送する'),
          手数料: billing && feesOn(billing.fees, payment_type, billing.paperless),
        }}
      />
      {debits && account?.status !== MandateStatus.active && (
        <Note>
          {account?.status === MandateStatus.requested
            ? '口座振替の手続き中です。済むまでは、請求書に記載の方法でお支払いください。'
            : '引き落としのできる口座がありません。口座をご登録いただくまでは、請求書に記載の方法でお支払いください。'}
        </Note>
      )}
      {billing && (
        <LinkButton variant="outlined" to={familyPath('users.contracts.update', { id })}>
          お支払い方法・あて先を変える
        </LinkButton>
      )}
      {billing && <MailButton />}
      {one_bill && <OneBillButtons contract={contract} bill={one_bill} />}
      <LinkButton to={familyPath('users.bill.list')}>ご請求とお支払いを見る</LinkButton>
    </Panel>
  );
}
