import { Box, Typography } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { LinkButton } from '@renderer/ui/links';
import { familyPath } from '@shared/screens/family-screens';
import { formatLongDate } from '@shared/japanese/format';
import { CardPanel } from '../card/saved/card-panel';
import { Answers } from '../ui/answers';
import { CallUs } from '../ui/call-us';
import { FamilyPage, Panel } from '../ui/family-page';
import { NotFiled } from './application/not-filed';
import { forgetTyped } from './kept';
import { nextPath, useProgress } from './use-entry';
import { FORM_NEEDED, UNTIL_APPROVED } from '@shared/wording/mandates';

export default function CompleteScreen(): ReactElement {
  const { entry, customer } = useProgress();
  const { filed } = entry;
  const done = entry.next === 'nothing';
  useEffect(() => {
    if (done) forgetTyped();
  }, [done]);
  if (!done) return <Navigate to={nextPath(entry)} replace />;

  return (
    <FamilyPage operator={customer?.operator}>
      <NotFiled />
      <Panel title="お申込み番号">
        <Typography sx={{ fontSize: '1.75rem', fontWeight: 700, color: 'primary.dark' }}>
          {entry.contract_no}
        </Typography>
        {filed && (
          <Answers
            items={{
              ご利用者: `${filed.user_name} 様`,
              ご利用先: customer?.name,
              ご利用開始日: formatLongDate(filed.start_on),
              ご利用内容: filed.menus.join('、'),
            }}
          />
        )}
        <Typography>
          {entry.awaits_mandate ? '' : 'お手続きは以上です。'}どうぞお大事になさってください。
        </Typography>
      </Panel>
      {entry.awaits_mandate && (
        <Panel title="口座振替のお手続きが残っています">
          <Typography>{FORM_NEEDED}</Typography>
          <Typography>{UNTIL_APPROVED}</Typography>
        </Panel>
      )}
      {entry.signed_in && <CardPanel untilSaved />}
      <Panel title="このあとの流れ">
        <Box component="ol" sx={{ m: 0, pl: '1.5em', display: 'grid', gap: 1 }}>
          <li>スマートフォンで申し込んだことを、病棟の職員へお伝えください。</li>
          <li>内容を確認し、受付が済みましたら、ショートメッセージ（SMS）でお知らせします。</li>
          <li>ご利用中の料金は、マイページでいつでもご覧いただけます。携帯番号でログインできます。</li>
        </Box>
        {entry.signed_in && (
          <>
            <LinkButton to={familyPath('users.index')} variant="contained">
              マイページへ
            </LinkButton>
            <LinkButton to={familyPath('entry.account.create')}>パスワードを決めておく</LinkButton>
            <LinkButton to={familyPath('users.contracts.create', { correct: entry.contract_id })}>
              お申込みの状況・取下げ
            </LinkButton>
          </>
        )}
      </Panel>
      <CallUs phone={customer?.phone ?? null}>内容の変更や取りやめは、お電話でも承ります。</CallUs>
    </FamilyPage>
  );
}
