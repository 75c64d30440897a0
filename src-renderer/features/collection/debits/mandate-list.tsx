import { Alert, Button, Checkbox, Stack, Typography } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import { mandates, type MandateRow } from '@shared/api/collection/debits';
import { MAX_PER_PAGE } from '@shared/api/kit/list';
import { MandateState, MandateStep, MandateWork } from '@shared/enums/debits';
import { pathTo } from '@shared/screens/screens';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { useApi } from '@renderer/platform/queries';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { useUrlParams } from '@renderer/ui/url-params';
import { ledgerPath } from '@renderer/entities/payer/names';
import { formatDate } from '@shared/japanese/format';
import { FormsDialog, nameOf, StatusDialog } from './mandate-dialogs';

const TONES: Record<MandateState, Tone> = {
  none: 'error',
  requested: 'warning',
  active: 'success',
  stopped: 'neutral',
};

export function MandateList(): ReactElement {
  // The list's own query, so it is asked once.
  const shown = useApi(mandates.page, Object.fromEntries(useUrlParams()[0])).data?.data ?? [];
  const [ids, setIds] = useState<number[]>([]);
  const [dialog, setDialog] = useState<'status' | 'ticked' | 'waiting' | null>(null);
  const waiting = useApi(mandates.page, { work: MandateWork.toPost, per_page: MAX_PER_PAGE }).data;
  const close = (): void => setDialog(null);
  const [refusals, setRefusals] = useState<string[]>([]);
  const tickable = shown.filter(({ state }) => state !== MandateState.none).slice(0, MAX_PER_PAGE);
  const ticked = tickable.filter(({ id }) => ids.includes(id));
  const requested = ticked.filter(({ step }) => step !== null);

  function finish(refused: string[]): void {
    setRefusals(refused);
    setIds([]);
    close();
  }

  return (
    <Stack spacing={1.5} useFlexGap>
      {refusals.length > 0 && (
        <Alert severity="warning" onClose={() => setRefusals([])}>
          {refusals.map((text) => (
            <div key={text}>{text}</div>
          ))}
        </Alert>
      )}
      {waiting && waiting.meta.total > 0 && (
        <Alert
          severity="info"
          role="note"
          action={
            <Button size="small" variant="outlined" onClick={() => setDialog('waiting')}>
              {waiting.meta.total > MAX_PER_PAGE ? `${MAX_PER_PAGE}件ずつ印刷` : 'まとめて印刷'}
            </Button>
          }
        >
          発送を待っている口座振替依頼書が{waiting.meta.total}件あります。
        </Alert>
      )}
      <ListView
        list={mandates}
        searchHint="氏名・名義・契約番号・顧客番号"
        filters={
          <>
            <ChoiceFilter name="state" label="状態" options={MandateState.options} />
            <ChoiceFilter name="work" label="依頼書" options={MandateWork.options} />
            <CustomerFilter />
            <Stack direction="row" spacing={1}>
              <Button onClick={() => setIds(ticked.length > 0 ? [] : tickable.map(({ id }) => id))}>
                {ticked.length > 0 ? '選択を解除' : 'このページを選択'}
              </Button>
              <Button
                variant="outlined"
                disabled={requested.length === 0}
                onClick={() => setDialog('ticked')}
              >
                依頼書の印刷・記録
              </Button>
              <Button variant="outlined" disabled={ticked.length === 0} onClick={() => setDialog('status')}>
                状態を変更
              </Button>
            </Stack>
          </>
        }
        columns={[
          {
            label: '選択',
            nowrap: true,
            cell: (row) => (
              <Checkbox
                size="small"
                sx={{ p: 0.5 }}
                disabled={row.state === MandateState.none}
                checked={ids.includes(row.id)}
                onChange={(_, on) => setIds(on ? [...ids, row.id] : ids.filter((id) => id !== row.id))}
                slotProps={{ input: { 'aria-label': `${nameOf(row)}を選択` } }}
              />
            ),
          },
          {
            label: '利用者・請求先',
            sort: 'contract_no',
            cell: (row) => (
              <>
                <TextLink
                  to={
                    row.user_id === null
                      ? ledgerPath({ id: row.payer_id, user_id: null })
                      : pathTo('contracts.edit', { id: row.id })
                  }
                >
                  {nameOf(row)}
                </TextLink>
                <Detail>{row.customer_name}</Detail>
              </>
            ),
          },
          {
            label: '口座',
            nowrap: true,
            cell: (row) =>
              row.account && (
                <>
                  {row.account}
                  <Detail>顧客番号 {row.customer_no}</Detail>
                </>
              ),
          },
          { label: '口座名義', cell: (row) => row.holder },
          {
            label: '状態',
            cell: (row) => <Standing row={row} />,
          },
        ]}
      />
      {dialog === 'status' && <StatusDialog rows={ticked} onDone={finish} onClose={close} />}
      {dialog === 'ticked' && <FormsDialog rows={requested} onDone={finish} onClose={close} />}
      {dialog === 'waiting' && <FormsDialog rows={waiting?.data ?? []} onDone={finish} onClose={close} />}
    </Stack>
  );
}

function Detail({ children }: { children: ReactNode }): ReactElement {
  return (
    <Typography variant="body2" color="textSecondary">
      {children}
    </Typography>
  );
}

function Standing({
  row: { state, step, since, stalled, rejection, on_hold, failure },
}: {
  row: MandateRow;
}): ReactElement {
  return (
    <>
      <StatusChip label={MandateState.labelOf(state)} tone={TONES[state]} />{' '}
      {stalled && <StatusChip label="滞っています" tone="error" />}{' '}
      {on_hold && <StatusChip label="請求保留" tone="warning" />}{' '}
      {failure !== null && <StatusChip label={`前回: ${failure}`} tone="error" />}
      {step && (
        <Detail>
          {MandateStep.labelOf(step)}
          {since && `（${formatDate(since)}から）`}
        </Detail>
      )}
      {rejection !== null && <Detail>{rejection}</Detail>}
    </>
  );
}
