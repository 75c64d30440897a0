import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import * as api from '@shared/api/collection/bank-transfers';
import { TransferLayout } from '@shared/enums/bank-transfers';
import { ledgerPath } from '@renderer/entities/payer/names';
import { useMay } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { SelectInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { TextLink } from '@renderer/ui/links';
import { ListView } from '@renderer/ui/list/list-view';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { toastError } from '@renderer/ui/toast';

async function forget({ id, payer_name }: { id: number; payer_name: string }): Promise<void> {
  const body = `${payer_name}からの振込を、この請求先に結び付けなくなります。済んだ消込は変わりません。`;
  if (
    !(await confirm({ title: '記憶した名義を削除しますか？', body, action: '削除する', destructive: true }))
  )
    return;
  await call(api.forgetTransferName, { id });
  refreshAll();
}

export function TransferSettings(): ReactElement {
  return (
    <Stack spacing={2} useFlexGap sx={{ maxWidth: 920 }}>
      <Section title="取込と消込">
        <Loaded query={useApi(api.getTransferSettings, {})}>
          {({ data }) => <SettingsForm settings={data} />}
        </Loaded>
      </Section>
      <Typography variant="h2">記憶した名義</Typography>
      <ListView
        list={api.transferNames}
        searchHint="振込名義"
        columns={[
          { label: '振込名義', sort: 'reading', cell: (row) => row.payer_name.normalize('NFKC') },
          {
            label: '請求先',
            cell: (row) => (
              <TextLink to={ledgerPath({ id: row.payer_id, user_id: row.user_id })}>
                {row.payer_label}
              </TextLink>
            ),
          },
          {
            label: '操作',
            cell: (row) => (
              <Button
                size="small"
                aria-label={`${row.payer_name}の記憶を削除`}
                onClick={() => void forget(row).catch(toastError)}
              >
                削除
              </Button>
            ),
          },
        ]}
      />
    </Stack>
  );
}

function SettingsForm({ settings }: { settings: api.TransferSettings }): ReactElement {
  const form = useApiForm(api.saveTransferSettings, { defaults: settings, success: '設定を保存しました' });
  const disabled = !useMay(api.saveTransferSettings);
  return (
    <Form form={form}>
      <Fields>
        <SelectInput
          field={form.field('layout')}
          label="振込入金通知の形式"
          required
          span={3}
          disabled={disabled}
          options={TransferLayout.options}
          help="銀行との契約に合わせます"
        />
        <YenInput
          field={form.field('fee_cap')}
          label="当社が負担する振込手数料の上限"
          required
          span={3}
          disabled={disabled}
          help="1回の振込あたり。0円なら負担しません"
        />
      </Fields>
      {!disabled && (
        <Box>
          <SubmitButton variant="outlined">保存する</SubmitButton>
        </Box>
      )}
    </Form>
  );
}
