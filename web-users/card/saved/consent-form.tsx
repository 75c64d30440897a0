import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { CheckboxInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { startSavingCard, type OwnCard } from '@shared/api/collection/saved-cards';
import { Answers } from '../../ui/answers';
import { Panel } from '../../ui/family-page';

type ConsentFormProps = Pick<OwnCard, 'consent' | 'covers'> & { replacing: boolean };

export function ConsentForm({ consent, covers, replacing }: ConsentFormProps): ReactElement {
  const form = useApiForm(startSavingCard, {
    defaults: { consent, agreed: false },
    unguarded: true,
    onSaved: ({ data }) => location.assign(data.url),
  });
  return (
    <Panel title={replacing ? '別のカードに変える' : '毎月のお支払いを自動にする'}>
      <Answers items={{ 自動で決済するもの: covers.join('\n') }} />
      <Box component="ul" sx={{ m: 0, pl: 2.5, '& li + li': { mt: 1 } }}>
        {consent.split('\n').map((clause) => (
          <li key={clause}>{clause}</li>
        ))}
      </Box>
      <Form form={form}>
        <CheckboxInput field={form.field('agreed')} label="上の内容に同意します" />
        <SubmitButton>カード番号の入力へ進む</SubmitButton>
      </Form>
      <Typography color="textSecondary">
        決済会社（Stripe）の画面へ移ります。カード会社の本人認証があります。登録だけでは、決済は行いません。
      </Typography>
    </Panel>
  );
}
