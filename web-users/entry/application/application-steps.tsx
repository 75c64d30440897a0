import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation, useSearchParams } from 'react-router-dom';
import { StepPage } from '../step-page';
import { paymentTypesOf, type Application } from './application';
import { FinalStep } from './final-step';
import { NotFiled } from './not-filed';
import { PaymentStep } from './payment-step';
import { PlanStep } from './plan-step';

/** Plan, payment and the final screen. The step is in the address, so that back and reload work. */
export function ApplicationSteps(application: Application): ReactElement {
  const { pathname } = useLocation();
  const [query] = useSearchParams();
  const { stages, customer } = application;
  function at(step: string): string {
    return `${pathname}?${new URLSearchParams({ ...Object.fromEntries(query), step }).toString()}`;
  }
  const pays = paymentTypesOf(application).length > 1;
  const step = query.get('step');

  if (step === 'final') {
    const back = pays
      ? { to: at('payment'), label: 'お支払い方法へ' }
      : { to: at('plan'), label: 'プランへ' };
    return (
      <StepPage key={step} {...{ stages, step, customer, back }} title="お申込み内容の最終確認">
        <FinalStep application={application} planAt={at('plan')} />
      </StepPage>
    );
  }
  if (step === 'payment' && pays) {
    return (
      <StepPage
        key={step}
        {...{ stages, step, customer }}
        title="お支払い方法"
        back={{ to: at('plan'), label: 'プランへ' }}
      >
        <PaymentStep application={application} planAt={at('plan')} nextAt={at('final')} />
      </StepPage>
    );
  }
  return (
    <StepPage
      {...{ stages, customer }}
      step="plan"
      back={application.back}
      title={application.returned ? 'お申込みの訂正' : 'プランを選ぶ'}
    >
      <NotFiled />
      <Typography sx={{ fontWeight: 700 }}>{application.user.name} 様のお申込みです。</Typography>
      {application.notice}
      <PlanStep application={application} nextAt={at(pays ? 'payment' : 'final')} />
      {application.footer}
    </StepPage>
  );
}
