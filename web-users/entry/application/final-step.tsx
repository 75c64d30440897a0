import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { CheckboxInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import {
  quoteApplication,
  resubmitApplication,
  submitApplication,
  type Choices,
  type Quote,
} from '@shared/api/families/own-applications';
import { findBanks } from '@shared/api/people/lookups';
import { PaymentType } from '@shared/enums/billing';
import { BankAccountType } from '@shared/enums/contracts';
import { Relationship } from '@shared/enums/people';
import { hasYuchoSymbol } from '@shared/japanese/bank-account';
import { countDays } from '@shared/japanese/calendar';
import { formatAddress, formatLongDate, formatShortRange, formatYen } from '@shared/japanese/format';
import { Answers } from '../../ui/answers';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { placeInWords } from '../shared-inputs';
import { TermsText } from '../terms-text';
import { chosenIn, type Application } from './application';
import { NotFiled, useNotFiled } from './not-filed';
import { LegalLinks } from '@renderer/ui/legal-links';

export function FinalStep({
  application,
  planAt,
}: {
  application: Application;
  planAt: string;
}): ReactElement {
  const choices = quoteApplication.input.safeParse(chosenIn(application)).data;
  const quote = useApi(quoteApplication, choices ?? null, { fresh: true });
  if (!choices) return <Navigate to={planAt} replace />;
  return (
    <Loaded query={quote}>
      {({ data }) => (
        <>
          <Summary application={application} choices={choices} quote={data} planAt={planAt} />
          {/* Consent to one set of people, prices and terms is not consent to the next. */}
          <Consent key={data.digest} application={application} choices={choices} quote={data} />
        </>
      )}
    </Loaded>
  );
}

interface PartProps {
  application: Application;
  choices: Choices;
  quote: Quote;
}

const MEND = { alignSelf: 'start', ml: -1, my: -1 };

function useOfficeNames(mandate: Choices['mandate']): string {
  const bank = useApi(findBanks, mandate && { q: mandate.bank_code }, { quiet: true });
  const branch = useApi(findBanks, mandate && { q: mandate.branch_code, bank_code: mandate.bank_code }, {
    quiet: true,
  });
  if (!mandate) return '';
  const office = hasYuchoSymbol(mandate) ? '記号' : (branch.data?.data[0]?.name ?? '支店');
  return `${bank.data?.data[0]?.name ?? '金融機関'}（${mandate.bank_code}）\n${office}（${mandate.branch_code}）`;
}

function Summary({ application, choices, quote, planAt }: PartProps & { planAt: string }): ReactElement {
  const { customer, returned, userAt, contractorAt } = application;
  // The people whom the digest stands for, who may be newer than the page.
  const { user, contractor, relationship } = (returned ? null : quote.parties) ?? application;
  const { from_on, to_on, total } = quote.first_month;
  const { mandate, payment_type } = choices;
  const offices = useOfficeNames(mandate);
  const home = formatAddress(contractor.postal_code ?? null, contractor.address ?? null);
  const lines = (texts: string[]): ReactElement[] =>
    texts.map((text) => <Typography key={text}>{text}</Typography>);
  return (
    <>
      <Panel title="料金（税込）">
        <Answers items={Object.fromEntries(quote.prices.map(({ name, price }) => [name, price]))} />
        <Note severity="success">
          <Answers
            items={{
              '1週間のご利用で': formatYen(quote.week),
              '1か月（30日）のご利用で': formatYen(quote.month),
              [`最初の月は、月末まで（${formatShortRange(from_on, to_on)}の${countDays(from_on, to_on)}日間）で`]:
                formatYen(total),
            }}
          />
        </Note>
        <LinkButton to={planAt} sx={MEND}>
          プランや開始日を直す
        </LinkButton>
      </Panel>
      <Panel title="ご利用者とご契約者">
        <Answers
          items={{
            ご利用者: `${user.name} 様`,
            ご利用先: `${customer.name}\n${placeInWords(customer, choices.ward_id, choices.room)}`,
            ご利用期間: `${formatLongDate(choices.start_on)}から、終了のご連絡まで`,
            ご契約者: `${contractor.name} 様（${Relationship.labelOf(relationship)}）\n${home ?? ''}`,
          }}
        />
        <LinkButton to={userAt} sx={MEND}>
          ご利用者を直す
        </LinkButton>
        <LinkButton to={contractorAt} sx={MEND}>
          ご契約者を直す
        </LinkButton>
      </Panel>
      <Panel title="日数の数え方">{lines(quote.days)}</Panel>
      <Panel title="お支払いの時期と方法">
        <Answers
          items={{
            お支払い方法: payment_type !== PaymentType.consolidated && PaymentType.labelOf(payment_type),
            引き落とし口座:
              mandate &&
              `${offices}\n${BankAccountType.labelOf(mandate.account_type)} ${mandate.account_number}\n${mandate.holder}`,
          }}
        />
        {lines(quote.paying)}
      </Panel>
      <Panel title="ご利用をやめるとき">{lines(quote.ending)}</Panel>
    </>
  );
}

function Consent({ application, choices, quote: { digest, terms } }: PartProps): ReactElement {
  const { returned, relationship, onApplied } = application;
  const form = useApiForm<typeof submitApplication | typeof resubmitApplication>(
    returned ? resubmitApplication : submitApplication,
    {
      defaults: {
        ...choices,
        digest,
        ...(returned && { id: returned.id, version: returned.version, relationship }),
      },
      unguarded: true,
      onSaved() {
        useNotFiled.setState({ why: null });
        return onApplied();
      },
      onRefused: ({ status, message }) => useNotFiled.setState({ why: status === 409 ? message : null }),
    },
  );

  return (
    <Form form={form}>
      <Panel title="ご同意">
        {form.failures.length === 0 && <NotFiled />}
        <TermsText body={terms.body} />
        <Typography>
          入院・入所に関する情報は、プライバシーポリシーのとおりに取り扱い、ご利用の施設と共有します。あわせてご同意ください。
        </Typography>
        <LegalLinks companyId={application.customer.company_id} />
        <CheckboxInput field={form.field('agreed')} label="内容と利用規約に同意します" />
        <SubmitButton size="large">{returned ? '訂正して申し込む' : 'この内容で申し込む'}</SubmitButton>
      </Panel>
    </Form>
  );
}
