import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { getFamilyAccount } from '@shared/api/families/accounts';
import { getHome, type ContractSummary, type PayerSummary } from '@shared/api/families/personal';
import { ServiceState } from '@shared/enums/contracts';
import { familyPath } from '@shared/screens/family-screens';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Output } from '@shared/api/kit/endpoint';
import { RefusedMail } from '../mail/mail-notes';
import { CardPanel } from '../card/saved/card-panel';
import { BILLS } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';
import { Folded } from '../ui/folded';
import { Note } from '../ui/note';
import { obstacleToWishes } from './contract/arrangements';
import { UnreadNews } from './messages/unread';
import { AdjustmentNote } from './parts/adjustment-note';
import { ContractState } from './parts/contract-state';
import { Credit, Debts, Deposit } from './parts/debts';
import { MonthCost } from './parts/month-cost';
import { PriceNotices } from './parts/price-notices';
import { Requests } from './parts/requests';
import { AmountRow, Subheading } from './parts/rows';
import { monthName, paidElsewhere } from './parts/words';
import { MandateProgress } from './parts/mandate-progress';

export default function HomeScreen(): ReactElement {
  const query = useApi(getHome, {});
  return (
    <FamilyPage>
      <Typography>{useUser().name} 様</Typography>
      <UnreadNews />
      {query.data && <Overdue {...query.data.data} />}
      <Unclaimed />
      <RefusedMail />
      <PriceNotices />
      <MandateProgress />
      <Loaded query={query}>{({ data }) => <Contracts {...data} />}</Loaded>
      <PriceNotices past />
    </FamilyPage>
  );
}

function Overdue({ contracts, payers }: Output<typeof getHome>['data']): ReactElement | null {
  const isBehind = [...payers, ...contracts].some(({ debts }) =>
    debts.some((debt) => debt.overdue || (debt.debit_failure ?? debt.card_failure) !== null),
  );
  if (!isBehind) return null;
  return (
    <>
      <Note severity="warning">
        お支払いを確認できていないご請求があります。行き違いの場合は、ご容赦ください。
      </Note>
      <LinkButton variant="outlined" to={BILLS.to}>
        そのご請求を見る
      </LinkButton>
    </>
  );
}

function Unclaimed(): ReactElement | null {
  if (!useApi(getFamilyAccount, {}, { quiet: true }).data?.data.can_claim) return null;
  return (
    <Panel title="ご確認いただきたいご契約があります">
      <Typography>
        この携帯番号あてに、申込書でのご契約、またはご家族からの招待があります。ご本人確認が済むと、ここに加わります。
      </Typography>
      <LinkButton variant="outlined" to={familyPath('account.create')}>
        ご本人確認へ進む
      </LinkButton>
    </Panel>
  );
}

function Contracts({ contracts, payers, today }: Output<typeof getHome>['data']): ReactElement {
  const cards = (past: boolean): ReactElement[] =>
    contracts
      .filter((contract) => contract.past === past)
      .map((contract) => <ContractCard key={contract.id} contract={contract} today={today} />);
  const [current, past] = [cards(false), cards(true)];
  return (
    <>
      {payers.map((payer) => (
        <PayerCard key={payer.id} payer={payer} alone={current.length === 0} />
      ))}
      {current}
      {current.length > 0 && <CardPanel untilSaved />}
      {current.length + payers.length === 0 && (
        <Panel title="ご利用中のご契約はありません">
          <Typography>お申込みいただくと、毎日の料金やご請求を、ここでご覧いただけます。</Typography>
          {past.length === 0 && (
            <Typography>
              申込書でお申込み済みなのに表示されないときは、お手数ですがお電話ください。
            </Typography>
          )}
        </Panel>
      )}
      {past.length > 0 && <Folded label={`以前のご契約（${past.length}件）`}>{past}</Folded>}
      <Panel title="新しいお申込み">
        {contracts.some(({ signed }) => signed) && (
          <LinkButton variant="outlined" to={familyPath('users.contracts.create')}>
            登録済みの方のお申込み
          </LinkButton>
        )}
        <LinkButton variant="outlined" to={familyPath('users.input')}>
          {contracts.length === 0 ? 'お申込みをはじめる' : '別の方のお申込み'}
        </LinkButton>
      </Panel>
    </>
  );
}

/** Bills in the caller's own name. Beside contracts it shows only while it has something to say. */
function PayerCard({
  payer: { name, debts, credit, deposit },
  alone,
}: {
  payer: PayerSummary;
  alone: boolean;
}): ReactElement | null {
  if (!alone && debts.length + credit + deposit === 0) return null;
  return (
    <Panel title={`${name} 様あてのご請求`}>
      {debts.length > 0 ? (
        <>
          <Subheading>お支払いいただくもの</Subheading>
          <Debts debts={debts} />
        </>
      ) : (
        <Typography>ただいま、お支払いいただくご請求はありません。</Typography>
      )}
      <Credit amount={credit} />
      <Deposit amount={deposit} />
      <LinkButton variant="outlined" to={BILLS.to}>
        ご請求とお支払いを見る
      </LinkButton>
    </Panel>
  );
}

function ContractCard({ contract, today }: { contract: ContractSummary; today: IsoDate }): ReactElement {
  const { id, user_name, customer_name, months, debts, requests } = contract;
  const isPart = months.some(({ is_part }) => is_part);
  const elsewhere = paidElsewhere(contract);
  return (
    <Panel title={`${user_name} 様`}>
      <Typography sx={{ mt: -1.5 }}>{customer_name}</Typography>
      <ContractState contract={contract} />
      {months.length > 0 && (
        <Stack spacing={1} useFlexGap>
          <Subheading>{isPart ? 'ご負担いただく料金' : 'ご利用料金'}（税込）</Subheading>
          {months.map((cost) => (
            <MonthCost
              key={cost.month}
              {...cost}
              today={today}
              label={`${monthName(cost.month)}分（ご請求前）`}
            />
          ))}
          {isPart && (
            <Typography color="textSecondary">ほかの方や施設のご負担分を除いた金額です。</Typography>
          )}
        </Stack>
      )}
      {contract.adjustments.map((adjustment) => (
        <AdjustmentNote key={adjustment.month} {...adjustment} tax_basis={contract.tax_basis} />
      ))}
      {elsewhere && <Typography color="textSecondary">{elsewhere}</Typography>}
      <LinkButton
        variant={contract.past ? 'outlined' : 'contained'}
        to={familyPath('users.contracts.show', { id })}
      >
        日ごとの料金とご契約を見る
      </LinkButton>
      {obstacleToWishes(contract) === null && (
        <LinkButton variant="outlined" to={familyPath('users.contracts.show', { id, view: 'changes' })}>
          プランの変更・ご利用の{contract.service_state === ServiceState.upcoming ? '取りやめ' : '終了'}
        </LinkButton>
      )}
      {debts.length > 0 && (
        <>
          <Subheading>お支払いいただくもの</Subheading>
          <Debts debts={debts} />
        </>
      )}
      <Credit amount={contract.credit} />
      <Deposit amount={contract.deposit} />
      {requests.length > 0 && (
        <>
          <Subheading>変更のお申し出</Subheading>
          <Requests requests={requests} />
          {contract.if_accepted.length > 0 && <Subheading>確認中のお申し出を承った場合</Subheading>}
          {contract.if_accepted.map(({ month, with_tax }) => (
            <AmountRow key={month} label={`${monthName(month)}分（税込）`} amount={with_tax.after} />
          ))}
        </>
      )}
    </Panel>
  );
}
