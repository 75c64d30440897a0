import { Alert, AlertTitle, Box, Card, Stack, Typography } from '@mui/material';
import { Fragment, useState, type ReactElement, type ReactNode } from 'react';
import type { List } from '@shared/api/kit/list';
import type { BulkOutcome } from '@shared/api/kit/bulk';
import { DownloadButton } from '../../ui/download-button';
import { Pager } from '../../ui/list/pager';
import { SearchBox } from '../../ui/list/search-box';
import { Loaded } from '../../ui/loaded';
import { toast } from '../../ui/toast';
import { useUrlParams } from '../../ui/url-params';
import { Key, KeysYielded } from './key-bar';
import { QueueLine, type Line } from './queue-line';
import { useQueue, type Fixed } from './use-queue';

interface Item {
  id: number;
  /** An item that is about no contract gives its `line` a name. */
  user_name?: string;
  contract_no?: string;
}

interface QueueProps<Row> {
  list: List<Row>;
  fixed?: Fixed;
  filters?: ReactNode;
  searchHint?: string;
  empty: string;
  line: (row: NoInfer<Row>) => Line & { name?: string };
  /** The actions for ticked rows. Without it, rows cannot be ticked. */
  bulk?: (rows: NoInfer<Row>[], onDone: (outcome: BulkOutcome) => void) => ReactNode;
  /** The open item. `next` opens the one after it. */
  children: (id: number, next: () => void) => ReactNode;
}

/** Work that waits, cleared by keyboard: the list beside the open item. `?open=` names the one to start with. */
export function Queue<Row extends Item>({
  list,
  fixed = {},
  filters,
  searchHint = '氏名・カナ・電話・契約番号',
  empty,
  line,
  bulk,
  children,
}: QueueProps<Row>): ReactElement {
  const [params, change] = useUrlParams();
  const queue = useQueue(list, fixed, bulk !== undefined);
  const { rows, openId, ticked } = queue;
  const [refusals, setRefusals] = useState<string[]>([]);
  const narrowed = list.filterNames.some((name) => params.has(name) && !(name in fixed));

  function finish({ done, refused }: BulkOutcome): void {
    if (done.length > 0) toast(`${done.length}件を処理しました`);
    setRefusals(
      refused.map(({ id, why }) => {
        const row = rows.find((each) => each.id === id);
        return row?.user_name ? `${row.user_name}（${row.contract_no ?? ''}）：${why}` : why;
      }),
    );
    queue.tickOnly([]);
    queue.moveOnFrom(done);
  }

  return (
    <Stack spacing={1.5} useFlexGap data-queue>
      <Card sx={{ p: 1.5, display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1.5 }}>
        <SearchBox hint={searchHint} />
        {filters}
        <DownloadButton endpoint={list.csv} input={queue.input} sx={{ ml: 'auto' }}>
          CSV
        </DownloadButton>
      </Card>
      {refusals.length > 0 && (
        <Alert severity="warning" onClose={() => setRefusals([])}>
          <AlertTitle>{refusals.length}件は処理できませんでした</AlertTitle>
          {refusals.map((text, index) => (
            <div key={index}>{text}</div>
          ))}
        </Alert>
      )}
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: '320px minmax(0, 1fr)' },
          gap: 1.5,
          alignItems: 'start',
        }}
      >
        <Card>
          <Loaded query={queue.query}>
            {({ meta }) => (
              <>
                <Box
                  sx={{
                    px: 2,
                    py: 1,
                    display: 'flex',
                    flexWrap: 'wrap',
                    columnGap: 1.25,
                    typography: 'caption',
                    color: 'text.secondary',
                  }}
                >
                  <Box component="strong" sx={{ mr: 'auto' }}>
                    {meta.total}件
                  </Box>
                  <span>
                    <Key>↑</Key> <Key>↓</Key> 移動
                  </span>
                  {bulk && (
                    <span>
                      <Key>X</Key> 選択
                    </span>
                  )}
                  {bulk && (
                    <span>
                      <Key>Shift+X</Key> 全部
                    </span>
                  )}
                </Box>
                {rows.length === 0 ? (
                  <Typography
                    variant="body2"
                    color="textSecondary"
                    sx={{ px: 2, py: 5, textAlign: 'center', borderTop: 1, borderColor: 'divider' }}
                  >
                    {meta.total > 0
                      ? 'このページにはデータがありません。'
                      : narrowed
                        ? `条件に合う${list.noun}はありません。`
                        : empty}
                  </Typography>
                ) : (
                  <Box
                    component="ul"
                    aria-label={`${list.noun}の一覧`}
                    sx={{ m: 0, p: 0, maxHeight: { xs: 260, md: 'calc(100vh - 320px)' }, overflowY: 'auto' }}
                  >
                    {rows.map((row) => (
                      <QueueLine
                        key={row.id}
                        name={row.user_name ?? ''}
                        {...line(row)}
                        open={row.id === openId}
                        onOpen={() => queue.open(row.id)}
                        ticked={ticked.includes(row)}
                        onTick={bulk && (() => queue.toggle(row.id))}
                      />
                    ))}
                  </Box>
                )}
                {(meta.last_page > 1 || meta.current_page > 1) && <Pager meta={meta} onChange={change} />}
              </>
            )}
          </Loaded>
        </Card>
        <Stack spacing={1.5} useFlexGap>
          {bulk && ticked.length > 0 && (
            <Card
              component="section"
              aria-label="まとめて処理"
              sx={{
                p: 1.5,
                display: 'flex',
                alignItems: 'center',
                flexWrap: 'wrap',
                gap: 1.5,
                bgcolor: 'primary.light',
                typography: 'body2',
              }}
            >
              <strong>選択した{ticked.length}件</strong>
              {bulk(ticked, finish)}
              <Box sx={{ ml: 'auto', typography: 'caption' }}>
                <Key>Esc</Key> 解除
              </Box>
            </Card>
          )}
          <KeysYielded value={ticked.length > 0}>
            {openId !== null && (
              <Fragment key={openId}>{children(openId, () => queue.moveOnFrom([openId]))}</Fragment>
            )}
          </KeysYielded>
        </Stack>
      </Box>
    </Stack>
  );
}
