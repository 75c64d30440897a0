import { Box, Button, List, ListItem, ListItemButton, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { ThreadSummary } from '@renderer/entities/chat/thread-summary';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { SearchBox } from '@renderer/ui/list/search-box';
import { Loaded } from '@renderer/ui/loaded';
import { useUrlParams } from '@renderer/ui/url-params';
import { chatThreads } from '@shared/api/messages/chat';
import { ChatSide, sideOf, ThreadState } from '@shared/enums/chat';
import { without } from '@shared/enums/define';
import { formatNumber } from '@shared/japanese/format';
import { NO_THREAD } from './use-chosen-thread';

export function ThreadList({ chosenId }: { chosenId: number | undefined }): ReactElement {
  const [params, change] = useUrlParams();
  const filters = { q: params.get('q'), state: params.get('state'), with: params.get('with') };
  const query = useApi(
    chatThreads.page,
    { ...filters, page: params.get('page') },
    { quiet: true, keepPrevious: true, live: 'chat' },
  );
  return (
    <>
      <Box sx={{ p: 1.5, display: 'grid', gridTemplateColumns: '1fr 1fr', gap: 1.5 }}>
        <Box sx={{ gridColumn: 'span 2', display: 'flex' }}>
          <SearchBox hint="氏名・契約番号・法人" />
        </Box>
        <ChoiceFilter name="with" label="相手" options={without(ChatSide, sideOf(useUser().role)).options} />
        <ChoiceFilter name="state" label="状態" options={ThreadState.options} />
      </Box>
      <Loaded query={query}>
        {({ data, meta }) => (
          <>
            <Box sx={{ flex: 1, overflowY: 'auto', borderTop: 1, borderBottom: 1, borderColor: 'divider' }}>
              <List disablePadding aria-label="チャットの一覧">
                {data.map((line) => (
                  <ListItem key={line.id} disablePadding divider>
                    <ListItemButton
                      selected={line.id === chosenId}
                      aria-current={line.id === chosenId}
                      onClick={() => change({ ...NO_THREAD, thread: line.id })}
                      sx={{ px: 1.5, minWidth: 0, '&.Mui-focusVisible': { outlineOffset: -2 } }}
                    >
                      <ThreadSummary line={line} />
                    </ListItemButton>
                  </ListItem>
                ))}
              </List>
              {data.length === 0 && (
                <Typography variant="body2" color="textSecondary" sx={{ p: 3, textAlign: 'center' }}>
                  {Object.values(filters).some(Boolean) || meta.total > 0
                    ? '条件に合うチャットはありません。'
                    : 'チャットはまだありません。'}
                </Typography>
              )}
            </Box>
            <Box sx={{ px: 1.5, py: 0.5, display: 'flex', alignItems: 'center', typography: 'body2' }}>
              <Box sx={{ flex: 1, color: 'text.secondary' }}>全{formatNumber(meta.total)}件</Box>
              {meta.current_page > 1 && (
                <Button onClick={() => change({ page: meta.current_page - 1 })}>前へ</Button>
              )}
              {meta.current_page < meta.last_page && (
                <Button onClick={() => change({ page: meta.current_page + 1 })}>次へ</Button>
              )}
              <DownloadButton endpoint={chatThreads.csv} input={filters} variant="text">
                CSV
              </DownloadButton>
            </Box>
          </>
        )}
      </Loaded>
    </>
  );
}
