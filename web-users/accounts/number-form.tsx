import { Alert, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { getSystemStatus } from '@shared/api/office/company';
import { sendSignInCode } from '@shared/api/families/accounts';
import { CallUs } from '../ui/call-us';
import { Panel } from '../ui/family-page';

export function NumberForm({
  onSent,
  children,
}: {
  onSent: (token: string) => void | Promise<void>;
  children: ReactNode;
}): ReactElement {
  const system = useApi(getSystemStatus, {}, { quiet: true }).data?.data;
  const form = useApiForm(sendSignInCode, {
    defaults: {},
    unguarded: true,
    onSaved: ({ data }) => onSent(data.token),
  });
  return (
    <>
      {system?.sms === false ? (
        <Alert severity="info">ただいま、このお手続きはお電話で承っています。</Alert>
      ) : (
        <Panel>
          <Typography>{children}</Typography>
          <Form form={form}>
            <TextInput
              field={form.field('mobile')}
              label="携帯番号"
              help="例：09012345678"
              inputMode="tel"
              autoComplete="tel-national"
            />
            <SubmitButton>確認コードを受け取る</SubmitButton>
          </Form>
        </Panel>
      )}
      {system && (
        <CallUs phone={system.phone}>携帯電話をお持ちでない方、番号が変わった方は、お電話ください。</CallUs>
      )}
    </>
  );
}
