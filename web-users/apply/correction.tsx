import { Alert, AlertTitle, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Loaded } from '@renderer/ui/loaded';
import { toast, toastError } from '@renderer/ui/toast';
import {
  getOwnApplication,
  withdrawApplication,
  type OwnApplication,
} from '@shared/api/families/own-applications';
import { AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import { familyPath } from '@shared/screens/family-screens';
import { formatLongDate } from '@shared/japanese/format';
import { ApplicationSteps } from '../entry/application/application-steps';
import { forgetTyped } from '../entry/kept';
import { CHOOSING } from '../entry/step-page';
import { Answers } from '../ui/answers';
import { HOME } from '../ui/back';
import { CallUs } from '../ui/call-us';
import { FamilyPage, Panel } from '../ui/family-page';

/** A returned application is filled in again. One that is still being checked can only be withdrawn. */
export function Correction({ id }: { id: string }): ReactElement {
  const query = useApi(getOwnApplication, { id }, { fresh: true });
  const navigate = useNavigate();
  const own = query.data?.data;

  async function finish(message: string): Promise<void> {
    toast(message);
    await navigate(HOME.to, { replace: true });
    forgetTyped();
    refreshAll();
  }
  async function withdraw({ user }: OwnApplication): Promise<void> {
    const body = `${user.name} 様のお申込みを取りやめます。すでに品物をお使いのときは、取り下げずにお電話ください。`;
    if (await confirm({ title: 'お申込みを取り下げますか？', body, action: '取り下げる', destructive: true }))
      await finish((await call(withdrawApplication, { id })).message);
  }
  const withdrawal = own?.applied_here && AWAITING_ACCEPTANCE.includes(own.process_status) && (
    <Button color="error" onClick={() => void withdraw(own).catch(toastError)}>
      お申込みを取り下げる
    </Button>
  );

  if (own?.applied_here && own.process_status === ProcessStatus.returned && own.relationship) {
    const { customer, user, contractor, relationship } = own;
    return (
      <ApplicationSteps
        keptAs={`correction ${id} ${own.version}`}
        stages={CHOOSING}
        {...{ customer, user, contractor, relationship }}
        defaults={own}
        startIsFixed={own.start_is_fixed}
        userAt={familyPath('users.user.update', { id: user.id, correct: id })}
        contractorAt={familyPath('users.contractor.update', { id: contractor.id, correct: id })}
        returned={own}
        back={HOME}
        notice={
          <Alert severity="warning" role="note">
            <AlertTitle>担当者からのお願い</AlertTitle>
            {own.return_message}
            <Typography sx={{ mt: 1 }}>お名前やご住所は、最終確認の画面から直せます。</Typography>
          </Alert>
        }
        footer={withdrawal}
        onApplied={() => finish('訂正したお申込みを承りました。')}
      />
    );
  }
  return (
    <FamilyPage title="お申込みの状況" back={HOME}>
      <Loaded query={query}>
        {({ data }) => (
          <>
            <Panel>
              <Typography>{stateInWords(data)}</Typography>
              <Answers
                items={{
                  お申込み番号: data.contract_no,
                  ご利用者: `${data.user.name} 様`,
                  ご利用先: data.customer.name,
                  ご利用開始日: formatLongDate(data.start_on),
                }}
              />
              {withdrawal}
            </Panel>
            <CallUs phone={data.customer.phone} />
          </>
        )}
      </Loaded>
    </FamilyPage>
  );
}

function stateInWords({ process_status, applied_here }: OwnApplication): string {
  if (process_status === ProcessStatus.accepted)
    return '受付が完了しています。変更や終了は、マイページからお申し出ください。';
  if (process_status === ProcessStatus.cancelled) return 'このお申込みは、取り消されています。';
  return applied_here
    ? 'ただいま内容を確認しています。受付が済みましたら、ショートメッセージ（SMS）でお知らせします。'
    : 'ただいま内容を確認しています。申込書でいただいたお申込みの変更・取下げは、お電話で承ります。';
}
