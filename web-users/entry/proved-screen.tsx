import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { LinkButton } from '@renderer/ui/links';
import { Answers } from '../ui/answers';
import { Panel } from '../ui/family-page';
import { StepPage, stagesOf } from './step-page';
import { nextPath, useProgress } from './use-entry';

const NEXT: Record<string, string> = {
  user: 'ご利用者について入力する',
  contractor: 'お名前とご住所を入力する',
  contract: 'プランを選ぶ',
};

export default function ProvedScreen(): ReactElement {
  const { entry, customer, user } = useProgress();
  if (!entry.proved) return <Navigate to={nextPath(entry)} replace />;
  return (
    <StepPage stages={stagesOf(entry)} step="code" customer={customer}>
      <Panel>
        <Typography>
          {entry.by_link
            ? '次の方の入院セットについて、ご契約のお手続きをお願いいたします。'
            : 'ありがとうございます。お申込みは、まだ終わっていません。続けてお進みください。'}
        </Typography>
        <Answers
          items={{
            ご利用者: user && `${user.name} 様`,
            ご利用先: customer?.name,
            ご契約者: entry.next === 'contract' && entry.contractor && `${entry.contractor.name} 様`,
          }}
        />
        <LinkButton to={nextPath(entry)} variant="contained" size="large">
          {NEXT[entry.next]}
        </LinkButton>
      </Panel>
    </StepPage>
  );
}
