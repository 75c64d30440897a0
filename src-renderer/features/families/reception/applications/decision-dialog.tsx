import { Alert, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { decideApplication, type Review } from '@shared/api/families/applications';
import { ProcessStatus } from '@shared/enums/contracts';
import { Decision } from '@shared/enums/reception';
import { formatDate } from '@shared/japanese/format';

/** The decisions that are asked about before they are made. */
export type Asked = Extract<Decision, 'accept' | 'return' | 'cancel'>;

export const WORDING: Record<Asked, { verb: string; done: string; effect: string; message: string }> = {
  accept: { verb: '受け付ける', done: '受け付けました', effect: '開始日から請求します。', message: '理由' },
  return: {
    verb: '差し戻す',
    done: '差し戻しました',
    effect: '連絡は申込元に表示されます。受け付けるまで請求しません。',
    message: '申込元への連絡',
  },
  cancel: {
    verb: '取り消す',
    done: '取り消しました',
    effect: 'すでに利用した日の分も請求しません。',
    message: '取消の理由',
  },
};

interface DecisionDialogProps {
  review: Review;
  decision: Asked;
  onClose: () => void;
  onDecided: () => void;
}

export function DecisionDialog({ review, decision, onClose, onDecided }: DecisionDialogProps): ReactElement {
  const { id, version, user_name, handler_id, cost } = review;
  const { verb, done, effect, message } = WORDING[decision];
  const me = useUser().id;
  const form = useApiForm(decideApplication, {
    defaults: { id, version, decision, message: '' },
    success: `${user_name} 様の申込みを${done}`,
    onSaved() {
      onClose();
      onDecided();
    },
  });
  const accepts = decision === Decision.accept;
  const late = accepts && cost?.late === true;
  const doubts = accepts ? review.doubts : [];
  const needsMessage = !accepts || late || doubts.length > 0;
  const warnings = [
    cost === null &&
      `この申込みは、すでに「${ProcessStatus.labelOf(review.process_status)}」になっています。`,
    handler_id !== null && handler_id !== me && `${review.handler_name ?? ''} さんが処理中です。`,
    accepts && review.duplicates.length > 0 && '重複の可能性があります。',
    doubts.length > 0 && `${doubts.join('。')}。確かめたことを理由に入力してください。`,
    late && '請求額確定日を過ぎた月の請求額が変わるため、理由が必要です。',
  ].filter((text) => text !== false);

  return (
    <FormDialog
      form={form}
      title={`申込みの${Decision.labelOf(decision)}`}
      action={verb}
      destructive={decision === Decision.cancel}
      onClose={onClose}
    >
      <Typography variant="body2">
        {user_name} 様（{review.customer_name}、{formatDate(review.start_on)} 開始）。{effect}
      </Typography>
      {warnings.length > 0 && (
        <Alert severity="warning" role="note" sx={{ whiteSpace: 'pre-line' }}>
          {warnings.join('\n')}
        </Alert>
      )}
      <Fields>
        <TextInput
          field={form.field('message')}
          label={needsMessage ? message : `${message}（任意）`}
          required={needsMessage}
          help="Enter で確定します"
          autoFocus
        />
      </Fields>
    </FormDialog>
  );
}
