import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Fields } from '@renderer/ui/form/form';
import { SelectInput } from '@renderer/ui/form/inputs';
import { useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import type { mergePeople, MergePreview, Side } from '@shared/api/stays/collation';
import { formatPhone } from '@shared/japanese/phone';

type Account = MergePreview['accounts'][number];

const SIDES: Record<Side, string> = { from: '統合元', to: '統合先' };

const nameOf = ({ login, side, disabled }: Account): string =>
  `${formatPhone(login)}（${SIDES[side]}${disabled ? '・停止中' : ''}）`;

/** Who will see what they do not see today, and which of two family accounts stays. */
export function AccessAfter({
  preview,
  form,
}: {
  preview: MergePreview;
  form: ApiForm<typeof mergePeople>;
}): ReactElement {
  const { accounts, viewers } = preview;
  const { keep_account, take = [] } = useValues(form);
  const kept = (field: 'mobile' | 'phone'): string | null =>
    preview[take.includes(field) ? 'from' : 'to'][field];
  const closes = ({ side, login }: Account): boolean =>
    accounts.length > 1
      ? Boolean(keep_account) && side !== keep_account
      : login !== (kept('mobile') ?? kept('phone'));

  const lines = [
    ...accounts.map((account): [string, string] => [
      `マイページ ${nameOf(account)}`,
      closes(account)
        ? '閉鎖します。この番号ではログインできなくなります。'
        : account.gains.length > 0
          ? `統合後の登録内容と、次の契約・請求が見えるようになります：${account.gains.join('、')}`
          : '統合後の登録内容が見えます。見える契約は増えません。',
    ]),
    ...viewers.map(({ kind, name, sees }): [string, string] => [
      kind === 'facility' ? name : `${name} さんのマイページ`,
      `今は${SIDES[sees]}だけを見ています。統合後の氏名・住所・電話番号などが見えるようになります。` +
        (kind === 'facility' ? 'ほかの法人での契約は見えません。' : '見える契約は増えません。'),
    ]),
  ];

  return (
    <Stack spacing={1.5}>
      {accounts.length > 1 && (
        <Fields>
          <SelectInput
            field={form.field('keep_account')}
            label="残すマイページ"
            required
            help="両方にマイページがあります。ご本人に確かめて、1つを選んでください"
            options={accounts.map((account) => ({ value: account.side, label: nameOf(account) }))}
          />
        </Fields>
      )}
      {lines.length === 0 && (
        <Typography variant="body2">新しく見えるようになる法人・ご家族はありません。</Typography>
      )}
      {lines.map(([who, what], index) => (
        <Box key={index} sx={{ typography: 'body2' }}>
          <strong>{who}</strong>
          <div>{what}</div>
        </Box>
      ))}
    </Stack>
  );
}
