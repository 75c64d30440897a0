import { Alert } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { EffectPanel, EffectView } from '@renderer/entities/change/effect-view';
import { AnswerDialog } from '@renderer/entities/change/request-dialog';
import { placeOf } from '@renderer/entities/contract/place';
import { useMay } from '@renderer/entities/login/login';
import { OpenItem } from '@renderer/entities/queue/open-item';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import { Loaded } from '@renderer/ui/loaded';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import {
  getRequest,
  withdrawRequest,
  type ChangeRequest,
  type RequestRow,
} from '@shared/api/families/requests';
import { RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

const TONES: Record<RequestStatus, Tone> = {
  pending: 'warning',
  accepted: 'success',
  declined: 'error',
  withdrawn: 'neutral',
};

/** While a request waits, who asked matters more than that it waits. */
export function RequestChip({ request: { status, origin } }: { request: RequestRow }): ReactElement {
  if (status !== RequestStatus.pending)
    return <StatusChip label={RequestStatus.labelOf(status)} tone={TONES[status]} />;
  return (
    <StatusChip
      label={`${RequestOrigin.labelOf(origin)}から`}
      tone={origin === RequestOrigin.family ? 'info' : TONES[status]}
    />
  );
}

export function RequestPanel({ id, next }: { id: number; next: () => void }): ReactElement {
  const query = useApi(getRequest, { id }, { quiet: true });
  return <Loaded query={query}>{({ data }) => <OpenRequest request={data} next={next} />}</Loaded>;
}

function OpenRequest({ request, next }: { request: ChangeRequest; next: () => void }): ReactElement {
  const { id, effect, misfit, withheld, answered_at } = request;
  const navigate = useNavigate();
  const [accept, setAccept] = useState<boolean | null>(null);
  const pending = request.status === RequestStatus.pending;
  const mayAnswer = pending && withheld === null;
  const mayWithdraw = useMay(withdrawRequest) && pending && request.origin === RequestOrigin.facility;

  async function withdraw(): Promise<void> {
    const question = {
      title: '申請を取り下げますか？',
      body: '契約の内容は変わりません。',
      action: '取り下げる',
      destructive: true,
    };
    if (!(await confirm(question))) return;
    await call(withdrawRequest, { id });
    toast('申請を取り下げました');
    next();
  }

  return (
    <OpenItem
      label="開いている申請"
      title={request.user_name}
      badges={<RequestChip request={request} />}
      actions={[
        mayAnswer && {
          key: 'A',
          label: '承認',
          primary: true,
          disabled: effect === null,
          run: () => setAccept(true),
        },
        mayAnswer && { key: 'R', label: '却下', destructive: true, run: () => setAccept(false) },
        mayWithdraw && {
          key: 'C',
          label: '取下げ',
          destructive: true,
          run: () => void withdraw().catch(toastError).finally(refreshAll),
        },
        {
          key: 'O',
          label: '契約を開く',
          run: () => void navigate(pathTo('contracts.edit', { id: request.contract_id })),
        },
      ]}
    >
      {misfit !== null && (
        <Alert severity="error" role="note">
          {misfit}
        </Alert>
      )}
      {withheld !== null && (
        <Alert severity="info" role="note">
          {withheld}
        </Alert>
      )}
      {mayAnswer && effect?.late && (
        <Alert severity="warning" role="note">
          請求額確定日を過ぎた月の変更です。承認には理由が必要です。
        </Alert>
      )}
      <Facts
        items={{
          契約番号: request.contract_no,
          利用先: placeOf(request),
          申請者: `${request.requested_by}（${RequestOrigin.labelOf(request.origin)}）　${formatInstant(request.requested_at)}`,
          申請の内容: effect ? request.summary.split('\n')[0] : request.summary,
          申請の理由: request.reason,
          回答者: answered_at !== null && `${request.answered_by ?? ''}　${formatInstant(answered_at)}`,
          回答: !pending && request.answer,
        }}
      />
      {effect && (
        <EffectPanel>
          <EffectView effect={effect} />
        </EffectPanel>
      )}
      {accept !== null && (
        <AnswerDialog request={request} accept={accept} onClose={() => setAccept(null)} onAnswered={next} />
      )}
    </OpenItem>
  );
}
