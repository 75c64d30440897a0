import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { acceptRequest, declineRequest, getRequest, type ChangeRequest } from '@shared/api/families/requests';
import { RequestOrigin } from '@shared/enums/contracts';
import { formatInstant } from '@shared/japanese/format';
import { EffectPanel, EffectView } from './effect-view';

export interface Answer {
  id: number;
  accept: boolean;
}

interface DialogProps {
  accept: boolean;
  onClose: () => void;
  onAnswered?: () => void;
}

/** The answer to a request, from a page that knows only its id. */
export function RequestDialog({ id, ...props }: Answer & DialogProps): ReactElement {
  return (
    <Loaded query={useApi(getRequest, { id }, { fresh: true })}>
      {({ data }) => <AnswerDialog request={data} {...props} />}
    </Loaded>
  );
}

export function AnswerDialog({
  request,
  accept,
  onClose,
  onAnswered,
}: DialogProps & { request: ChangeRequest }): ReactElement {
  const { id, version, effect, origin } = request;
  const verb = accept ? '承認' : '却下';
  const fromFamily = origin === RequestOrigin.family;
  const form = useApiForm(accept ? acceptRequest : declineRequest, {
    defaults: { id, version, reason: accept && !fromFamily ? (request.reason ?? '') : '' },
    success: `申請を${verb}しました`,
    onSaved() {
      onClose();
      onAnswered?.();
    },
  });
  const needsReason = !accept || effect?.late === true;
  const obstacle = request.withheld ?? (accept ? request.misfit : null);

  return (
    <FormDialog form={form} title={`申請の${verb}`} action={verb} destructive={!accept} onClose={onClose}>
      <Facts
        items={{
          利用者: request.user_name,
          申請者: `${request.requested_by}（${formatInstant(request.requested_at)}）`,
          申請の理由: request.reason,
          内容: !(accept && effect) && request.summary,
        }}
      />
      {obstacle !== null && <Alert severity="warning">{obstacle}</Alert>}
      {accept && effect && (
        <EffectPanel>
          <EffectView effect={effect} />
        </EffectPanel>
      )}
      <Fields>
        <TextInput
          field={form.field('reason')}
          label={needsReason ? `${verb}の理由` : '回答（任意）'}
          help={`${fromFamily ? 'ご家族と' : ''}法人の担当者にも表示されます`}
          required={needsReason}
          autoFocus
        />
      </Fields>
    </FormDialog>
  );
}
