import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { AgeAtEnd, Agent, BalanceAtEnd, Movement } from '@shared/enums/books';
import type { Month } from '@shared/japanese/calendar';
import type { MonthEnd } from '@shared/api/billing/month-end';
import { sum } from '@shared/kit/collections';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { LinkButton } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import { Yen } from '@renderer/ui/yen';
import { monthEndPath, rollForwardColumns, RowsLink, type Rows } from './rows-link';

interface Props {
  end: MonthEnd;
}

export function Receivables({ end: { month, receivables, named } }: Props): ReactElement {
  const rows = [
    { ...receivables, label: '全体', whose: {} },
    ...(Object.values(named).some(Boolean)
      ? [{ ...named, label: 'うち法人に属さない請求先', whose: { named: true } }]
      : []),
  ];
  return (
    <Section
      flush
      title="売掛金の増減"
      actions={<LinkButton to={monthEndPath(month, { rows: 'payers' })}>請求先別に見る</LinkButton>}
    >
      <DataTable
        label="売掛金の増減"
        rows={rows}
        columns={[
          { label: '対象', cell: ({ label }) => label },
          ...rollForwardColumns<(typeof rows)[number]>(month, ({ whose }) => whose),
        ]}
      />
    </Section>
  );
}

const ENDS_IN_TOTAL = { '& tbody tr:last-child td': { fontWeight: 700 } };

interface Line {
  label: string;
  amount: number;
  to: Rows;
}

function columnsOf(month: Month, kind: string, amount: string): Column<Line>[] {
  return [
    { label: kind, cell: ({ label }) => label },
    {
      label: amount,
      align: 'right',
      cell: (line) => <RowsLink month={month} amount={line.amount} to={line.to} />,
    },
  ];
}

export function Ageing({ end: { month, ageing, credit, receivables } }: Props): ReactElement {
  const rows: Line[] = [
    ...ageing.map(({ age, amount }): Line => ({
      label: AgeAtEnd.labelOf(age),
      amount,
      to: { rows: 'debts', age },
    })),
    { label: '預り金（過入金）', amount: 0 - credit, to: { rows: 'debts', credit: true } },
    {
      label: '当月末残高',
      amount: receivables.closing,
      to: { rows: 'payers', balance: BalanceAtEnd.closing },
    },
  ];
  return (
    <Section flush title="月末の年齢表">
      <Box sx={ENDS_IN_TOTAL}>
        <DataTable
          label="月末の年齢表"
          rows={rows}
          columns={columnsOf(month, '支払期限からの日数', '残高')}
        />
      </Box>
    </Section>
  );
}

export const rateLabel = (rate: string): string =>
  rate === 'untaxed' ? '不課税' : rate === '0' ? '非課税' : `${rate}%`;

export function Sales({ end: { month, sales } }: Props): ReactElement {
  const rows: (Line & { tax: number })[] = [
    ...sales.map(({ rate, gross, tax }) => ({
      label: rateLabel(rate),
      amount: gross,
      tax,
      to: { rows: 'entries' as const, rate },
    })),
    {
      label: '合計',
      amount: sum(sales, ({ gross }) => gross),
      tax: sum(sales, ({ tax }) => tax),
      to: { rows: 'entries', movement: Movement.invoiced },
    },
  ];
  return (
    <Section flush title="税率別の売上">
      <Box sx={ENDS_IN_TOTAL}>
        <DataTable
          label="税率別の売上"
          rows={rows}
          columns={[
            ...columnsOf(month, '税率', '税込'),
            { label: 'うち消費税', align: 'right', cell: ({ tax }) => <Yen amount={tax} /> },
          ]}
        />
      </Box>
    </Section>
  );
}

/** Deposits and agents show only in a month that has any, since many offices never do. */
export function Holdings({ end: { month, credit, deposits, agents } }: Props): ReactElement {
  const rows: Line[] = [
    { label: '預り金（過入金）', amount: credit, to: { rows: 'debts', credit: true } },
    ...(deposits.opening !== 0 || deposits.closing !== 0
      ? [{ label: '預り保証金', amount: deposits.closing, to: { rows: 'deposits' as const } }]
      : []),
    ...agents
      .filter(({ opening, sent, closing }) => [opening, sent, closing].some(Boolean))
      .map(({ agent, closing }): Line => ({
        label: `${Agent.labelOf(agent)}の送金待ち`,
        amount: closing,
        to: { rows: 'remittances', agent },
      })),
  ];
  return (
    <Section flush title="預り金と未収入金">
      <DataTable label="預り金と未収入金" rows={rows} columns={columnsOf(month, '種類', '月末の残高')} />
    </Section>
  );
}
