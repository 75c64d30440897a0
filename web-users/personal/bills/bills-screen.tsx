import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import {
  getOwnBills,
  type Debt,
  type OwnAccount,
  type OwnInvoiceHead,
} from '@shared/api/families/personal-bills';
import { getDiaperStatement, getPayerDiaperStatement } from '@shared/api/billing/receipts';
import { sum } from '@shared/kit/collections';
import { familyPath } from '@shared/screens/family-screens';
import { formatYen } from '@shared/japanese/format';
import { CardPanel } from '../../card/saved/card-panel';
import { HOME } from '../../ui/back';
import { Panel } from '../../ui/family-page';
import { Folded } from '../../ui/folded';
import { CardButton, Credit, Deadline, Debts, Deposit } from '../parts/debts';
import { RecordPage } from '../parts/record-page';
import { AmountRow, LinkRow, Rows, Subheading } from '../parts/rows';
import { PaymentRow } from './payment-row';
import { BILLED_TO, billName } from '../parts/words';

const INVOICES_IN_VIEW = 6;

export default function BillsScreen(): ReactElement {
  return (
    <RecordPage query={useApi(getOwnBills, {})} back={HOME}>
      {(accounts) => (
        <>
          <Balance debts={accounts.flatMap(({ debts }) => debts)} />
          {accounts.map((account) => (
            <AccountPanel key={account.payer_id} account={account} />
          ))}
          <CardPanel />
        </>
      )}
    </RecordPage>
  );
}

function Balance({ debts }: { debts: readonly Debt[] }): ReactElement {
  const due = sum(debts, (debt) => debt.due);
  return (
    <Panel>
      {due === 0 ? (
        <Typography>ただいま、お支払いいただくご請求はありません。</Typography>
      ) : (
        <>
          <AmountRow
            label="お支払いの残り"
            amount={due}
            note="お支払いがこの画面に出るまで、数日かかることがあります。"
            main
          />
          {debts.every(({ card_on }) => card_on !== null) ? (
            <Typography>ご登録のカードで決済します。お手続きはいりません。</Typography>
          ) : (
            <CardButton />
          )}
        </>
      )}
    </Panel>
  );
}

function AccountPanel({ account }: { account: OwnAccount }): ReactElement {
  const { payer_id, contract_id, invoices, payments, credit, diaper_years, billed_to } = account;
  const brought = account.debts.filter(({ invoice_id }) => invoice_id === null);
  const older = invoices.slice(INVOICES_IN_VIEW).filter(({ due }) => due === 0);
  return (
    <Panel title={`${account.user_name} 様${contract_id === null ? 'あてのご請求' : ''}`}>
      {contract_id !== null && <Typography sx={{ mt: -1.5 }}>{account.customer_name}</Typography>}
      {billed_to && <Typography>{BILLED_TO[billed_to]}</Typography>}
      {!billed_to && invoices.length === 0 && (
        <Typography>請求書は、まだありません。月末で締めて、翌月に発行します。</Typography>
      )}
      <Credit amount={credit} />
      <Deposit amount={account.deposit} />
      {invoices.length > 0 && <Invoices invoices={invoices.filter((invoice) => !older.includes(invoice))} />}
      {brought.length > 0 && <Debts debts={brought} />}
      {older.length > 0 && (
        <Folded label={`それより前のご請求（${older.length}件）`}>
          <Invoices invoices={older} />
        </Folded>
      )}
      {payments.length > 0 && (
        <Folded label={`お支払いの記録（${payments.length}件）`}>
          <Rows>
            {payments.map((payment, index) => (
              <PaymentRow key={index} {...payment} />
            ))}
          </Rows>
        </Folded>
      )}
      {diaper_years.length > 0 && <Subheading>おむつ代の証明書（医療費控除用）</Subheading>}
      {diaper_years.map(({ year, amount }) => (
        <DownloadButton
          key={year}
          variant="outlined"
          endpoint={contract_id === null ? getPayerDiaperStatement : getDiaperStatement}
          input={{ id: contract_id ?? payer_id, year }}
        >
          {year}年分（{formatYen(amount)}）を保存
        </DownloadButton>
      ))}
    </Panel>
  );
}

function standingOf(invoice: OwnInvoiceHead): ReactElement | string {
  const { total, due } = invoice;
  if (total < 0) return 'お返しする金額です';
  if (due === 0) return 'お支払い済み';
  return (
    <>
      {due < total && `残り ${formatYen(due)}\n`}
      <Deadline {...invoice} />
    </>
  );
}

function Invoices({ invoices }: { invoices: readonly OwnInvoiceHead[] }): ReactElement {
  return (
    <Rows>
      {invoices.map((invoice) => (
        <LinkRow key={invoice.id} to={familyPath('users.billdetail', { id: invoice.id })}>
          <AmountRow label={billName(invoice)} amount={invoice.total} note={standingOf(invoice)} />
        </LinkRow>
      ))}
    </Rows>
  );
}
