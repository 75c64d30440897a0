import { Alert, Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { monthNews } from '@renderer/entities/usage/month-news';
import { Figures } from '@renderer/ui/figures';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { toast } from '@renderer/ui/toast';
import { signOff, type Usage } from '@shared/api/stays/usage';
import { monthOf } from '@shared/japanese/calendar';
import { formatMonth, formatNumber, formatYen } from '@shared/japanese/format';

type ToSign = NonNullable<Usage['to_sign']>;

/** Where the month stands, and the way to sign it off. */
export function MonthNotice({ usage }: { usage: Usage }): ReactElement | null {
  const isPartner = useUser().customer !== null;
  // As it was when the dialog opened: an entry made meanwhile must not be signed for unseen.
  const [signing, setSigning] = useState<ToSign | null>(null);
  const { month, today, sign_off, to_sign } = usage;
  const news = monthNews(usage, isPartner);
  const wanted = month < monthOf(today) && (sign_off === null || sign_off.outdated);
  if (!news) return null;
  return (
    <>
      <Alert
        role="status"
        severity={news.severity}
        sx={{ alignItems: 'center', py: 0, '& .MuiAlert-action': { py: 0.5 } }}
        action={
          wanted &&
          to_sign !== null &&
          to_sign.count > 0 && (
            <Button variant="contained" onClick={() => setSigning(to_sign)}>
              {isPartner ? '確認済みにする' : '確認を代理入力'}
            </Button>
          )
        }
      >
        {news.text}
        {wanted && to_sign === null && '確認は法人管理者が行います。'}
      </Alert>
      {signing && <SignDialog usage={usage} toSign={signing} onClose={() => setSigning(null)} />}
    </>
  );
}

interface SignDialogProps {
  usage: Usage;
  toSign: ToSign;
  onClose: () => void;
}

function SignDialog({
  usage: { month, customer_id, customer_name },
  toSign,
  onClose,
}: SignDialogProps): ReactElement {
  const isPartner = useUser().customer !== null;
  const form = useApiForm(signOff, {
    defaults: { customer_id, month, fingerprint: toSign.fingerprint },
    success: `${formatMonth(month)}分を確認済みにしました`,
    onSaved: onClose,
    onRefused({ status, message }) {
      if (status !== 409) return;
      toast(message, 'warning');
      onClose();
    },
  });
  return (
    <FormDialog
      form={form}
      title={`${formatMonth(month)}分の確認`}
      action="確認済みにする"
      focusAction={isPartner}
      onClose={onClose}
    >
      <Typography variant="body2">
        {customer_name}
        のすべての病棟について、開始・外泊・終了の入力に漏れがないことを確認します。この後で料金が変わると、確認し直すようお知らせします。
      </Typography>
      <Figures
        items={{
          利用者: { value: `${formatNumber(toSign.count)}人` },
          '月合計（税込）': { value: formatYen(toSign.total), note: '受付前の申込みを除く' },
        }}
      />
      {!isPartner && (
        <Fields>
          <TextInput
            field={form.field('signed_by')}
            label="法人で確認した方の氏名"
            required
            autoFocus
            help="書面やFAXで届いた確認を記録します"
          />
        </Fields>
      )}
    </FormDialog>
  );
}
