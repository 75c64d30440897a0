import { Button, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { arrears, type Standing } from '@shared/api/collection/arrears';
import { getSchedule } from '@shared/api/collection/reminder-schedule';
import {
  Age,
  HoldState,
  PlanState,
  PromiseState,
  ReminderChannel,
  ReminderStage,
} from '@shared/enums/arrears';
import { PaymentType } from '@shared/enums/billing';
import { formatDate, formatShortDate, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { DEFAULT_STAGES } from '@shared/wording/reminders';
import { ArrearsActions } from '@renderer/entities/arrears/arrears-actions';
import { RemindDialog } from '@renderer/entities/arrears/remind-dialog';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { ledgerPath } from '@renderer/entities/payer/names';
import { useApi } from '@renderer/platform/queries';
import { CellText } from '@renderer/ui/cell-text';
import type { Column } from '@renderer/ui/data-table';
import { ChoiceFilter, FlagFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip } from '@renderer/ui/status-chip';
import { useUrlParams } from '@renderer/ui/url-params';
import { Yen } from '@renderer/ui/yen';
import { AgeingTotals } from './ageing-totals';

function ageColumn(age: Age, sort?: 'due_on'): Column<Standing, 'due_on'> {
  return {
    label: Age.labelOf(age),
    align: 'right',
    sort,
    cell: ({ ages }) => ages[age] > 0 && <Yen amount={ages[age]} />,
  };
}

export function ArrearsList(): ReactElement {
  const [params] = useUrlParams();
  const [reminding, setReminding] = useState(false);
  const search = Object.fromEntries([...params].filter(([name]) => arrears.filterNames.includes(name)));
  const stages = useApi(getSchedule, {}, { quiet: true }).data?.data.stages ?? DEFAULT_STAGES;
  const stageNames = [ReminderStage.labelOf(ReminderStage.none), ...stages.map(({ name }) => name)];

  return (
    <>
      <AgeingTotals search={search} />
      <ListView
        list={arrears}
        searchHint="契約番号・氏名・法人名"
        linkOf={ledgerPath}
        empty="期限を過ぎた未収金はありません。"
        filters={
          <>
            <CustomerFilter />
            <ChoiceFilter name="age" label="経過" options={Age.options} />
            <ChoiceFilter name="payment_type" label="支払方法" options={PaymentType.options} />
            <ChoiceFilter
              name="stage"
              label="督促"
              options={stageNames.map((label, value) => ({ value, label }))}
            />
            <ChoiceFilter name="hold" label="保留" options={HoldState.options} />
            <FlagFilter name="debit_failed" label="振替不能のみ" />
            <Button variant="contained" onClick={() => setReminding(true)}>
              この条件でまとめて督促
            </Button>
          </>
        }
        columns={[
          {
            label: '利用者・請求先',
            sort: 'contract_no',
            cell: ({ label, user_name, contract_no, payer_code, customer_name }) => (
              <CellText
                text={user_name ?? customer_name ?? label}
                under={contract_no ? `${contract_no} ${customer_name}` : (payer_code ?? '法人請求')}
              />
            ),
          },
          {
            label: '連絡先',
            cell: ({ phone, contact_name }) => (
              <CellText text={phone ? formatPhone(phone) : '—'} under={contact_name} />
            ),
          },
          ageColumn(Age.upTo30),
          ageColumn(Age.upTo60),
          ageColumn(Age.upTo90),
          ageColumn(Age.over90, 'due_on'),
          {
            label: '超過計',
            sort: 'overdue_amount',
            align: 'right',
            cell: (row) => (
              <b>
                <Yen amount={row.overdue_amount} />
              </b>
            ),
          },
          {
            label: '督促',
            cell: ({ stage, stage_name, last_reminder: last }) => (
              <CellText
                text={stage_name}
                under={
                  last &&
                  (stage === ReminderStage.none
                    ? `前回 ${formatDate(last.sent_on)}`
                    : `${formatDate(last.sent_on)} ${ReminderChannel.labelOf(last.channel)}`)
                }
              />
            ),
          },
          { label: '状況', cell: (row) => <Marks {...row} /> },
          { label: '操作', nowrap: true, cell: (row) => <ArrearsActions inRow payer={row} /> },
        ]}
      />
      {reminding && <RemindDialog whom={search} onClose={() => setReminding(false)} />}
    </>
  );
}

function Marks(payer: Standing): ReactElement {
  const { ages, debit_failure, death_hold, mail_returned, hold, promise, plan } = payer;
  const next = plan?.instalments.find(({ remaining }) => remaining > 0);
  const isBroken = promise?.state === PromiseState.broken;
  return (
    <Stack spacing={0.5} sx={{ alignItems: 'flex-start', maxWidth: 190 }}>
      {debit_failure && <StatusChip label={`振替不能: ${debit_failure}`} tone="error" />}
      {ages.early > 0 && <StatusChip label={`期限前 ${formatYen(ages.early)}`} />}
      {death_hold && <StatusChip label="死亡による保留" tone="warning" />}
      {mail_returned && <StatusChip label="郵便の返送" tone="warning" />}
      {hold && <StatusChip label={`保留: ${hold.reason}`} tone="warning" />}
      {promise && (isBroken || promise.state === PromiseState.waiting) && (
        <StatusChip
          label={`${isBroken ? '約束不履行' : '約束'} ${formatShortDate(promise.promised_on)} ${formatYen(promise.amount)}`}
          tone={isBroken ? 'error' : 'info'}
        />
      )}
      {plan && next && (
        <StatusChip
          label={`${plan.state === PlanState.broken ? '分割の遅れ' : '分割'} ${formatShortDate(next.due_on)} ${formatYen(next.remaining)}`}
          tone={plan.state === PlanState.broken ? 'error' : 'info'}
        />
      )}
    </Stack>
  );
}
