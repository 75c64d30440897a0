import { Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import type { OwnRequest } from '@shared/api/families/personal';
import { withdrawRequest } from '@shared/api/families/requests';
import { RequestStatus } from '@shared/enums/contracts';
import { formatDayWithWeekday } from '@shared/japanese/format';
import { Rows } from './rows';

const STATES: Record<RequestStatus, { label: string; tone: Tone }> = {
  pending: { label: '確認中', tone: 'info' },
  accepted: { label: '承りました', tone: 'success' },
  declined: { label: '承れませんでした', tone: 'warning' },
  withdrawn: { label: '取り下げ済み', tone: 'neutral' },
};

async function withdraw({ id, wish }: OwnRequest): Promise<void> {
  const body = `${wish}のお申し出を取り下げます。ご契約は今のままです。`;
  if (!(await confirm({ title: '取り下げますか？', body, action: '取り下げる' }))) return;
  await call(withdrawRequest, { id }).then(() => toast('お申し出を取り下げました'), toastError);
  refreshAll();
}

export function Requests({ requests }: { requests: readonly OwnRequest[] }): ReactElement {
  return (
    <Rows>
      {requests.map((request) => (
        <Stack key={request.id} spacing={0.5} useFlexGap sx={{ alignItems: 'start' }}>
          <StatusChip {...STATES[request.status]} />
          <Typography>{request.wish}</Typography>
          {request.answer && <Typography>理由：{request.answer}</Typography>}
          <Typography color="textSecondary">
            {formatDayWithWeekday(request.requested_on)}のお申し出
            {request.status === RequestStatus.pending && 'です。料金には、まだ反映していません。'}
          </Typography>
          {request.status === RequestStatus.pending && (
            <Button variant="outlined" sx={{ mt: 0.5 }} onClick={() => void withdraw(request)}>
              お申し出を取り下げる
            </Button>
          )}
        </Stack>
      ))}
    </Rows>
  );
}
