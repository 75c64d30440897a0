import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { joinBills, splitBills, type OneBill, type OwnContract } from '@shared/api/families/personal';
import { PaymentType } from '@shared/enums/billing';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { toast, toastError } from '@renderer/ui/toast';
import { accountWords } from '../parts/words';
import { MandateStatus } from '@shared/enums/contracts';
import { UNTIL_APPROVED } from '@shared/wording/mandates';

type Question = Parameters<typeof confirm>[0];

const namesOf = (stays: OneBill['joined']): string =>
  stays.map(({ user_name, customer_name }) => `${user_name} 様（${customer_name}）`).join('、');

const paragraphs = (texts: string[]): ReactElement[] =>
  texts.map((text) => (
    <Box key={text} component="span" sx={{ display: 'block', mb: 1 }}>
      {text}
    </Box>
  ));

const FROM_NEXT =
  '次に発行する請求書から変わります。発行済みの請求書は、そこに書かれた方法でお支払いください。';

function toJoin({
  joined,
  joinable,
  payment_type,
  account,
  recipient_name,
  recipient_address,
}: OneBill): Question {
  return {
    title: '請求書を1通にまとめますか？',
    body: paragraphs([
      `${namesOf([...joined, ...joinable])}の料金を、1通でご請求します。`,
      `お支払い方法：${PaymentType.labelOf(payment_type)}${account ? `（${accountWords(account).replace('\n', ' ')}）` : ''}`,
      ...(account?.status === MandateStatus.active
        ? ['口座振替は、そのまま続きます。依頼書の出し直しはいりません。']
        : []),
      ...(account?.status === MandateStatus.requested ? [`口座振替は手続き中です。${UNTIL_APPROVED}`] : []),
      `あて先：${recipient_address ?? ''} ${recipient_name} 様`,
      FROM_NEXT,
      'まとめた請求書は、招待したご家族には表示されません。',
    ]),
    action: 'まとめる',
  };
}

function toSplit({ joined }: OneBill): Question {
  return {
    title: '請求書をご契約ごとに戻しますか？',
    body: paragraphs([
      `${namesOf(joined)}の料金を、別々にご請求します。`,
      'お支払い方法、口座、あて先は、まとめた請求書のものを引き継ぎます。',
      FROM_NEXT,
    ]),
    action: '戻す',
  };
}

export function OneBillButtons({
  contract: { id, version },
  bill,
}: {
  contract: OwnContract;
  bill: OneBill;
}): ReactElement {
  async function ask(question: Question, endpoint: typeof joinBills, done: string): Promise<void> {
    if (!(await confirm(question))) return;
    await call(endpoint, { id, version }).then(() => toast(done), toastError);
    refreshAll();
  }
  return (
    <>
      {bill.joinable.length > 0 && (
        <Button
          variant="outlined"
          onClick={() => void ask(toJoin(bill), joinBills, '請求書を1通にまとめました')}
        >
          請求書を1通にまとめる
        </Button>
      )}
      {bill.joined.some((stay) => stay.id === id) && (
        <Button
          variant="outlined"
          onClick={() => void ask(toSplit(bill), splitBills, '請求書をご契約ごとに戻しました')}
        >
          請求書をご契約ごとに戻す
        </Button>
      )}
    </>
  );
}
