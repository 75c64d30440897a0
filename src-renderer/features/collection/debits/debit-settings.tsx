import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import * as api from '@shared/api/collection/debits';
import { BankAccountType } from '@shared/enums/contracts';
import { ClosedDay, LineEnd, MiddleDot, RareKana, YuchoForm } from '@shared/enums/debits';
import { BankCodeInput } from '@renderer/entities/bank/bank-code-input';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';

export function DebitSettings(): ReactElement {
  return (
    <Box sx={{ maxWidth: 920 }}>
      <Loaded query={useApi(api.getDebitSettings, {})}>
        {({ data }) => <SettingsForm settings={data} />}
      </Loaded>
    </Box>
  );
}

function SettingsForm({ settings }: { settings: api.DebitSettings | null }): ReactElement {
  const form = useApiForm(api.saveDebitSettings, {
    defaults: settings ?? api.DEBIT_DEFAULTS,
    success: '設定を保存しました',
  });
  const { field } = form;
  const bankCode = String(useValues(form).bank_code ?? '');
  const all = { required: true, disabled: !useMay(api.saveDebitSettings), span: 2 } as const;
  return (
    <Form form={form}>
      <Section title="委託者と入金先">
        <Fields>
          <TextInput
            {...all}
            field={field('collector_code')}
            label="委託者コード"
            inputMode="numeric"
            help="銀行が発行する10桁"
          />
          <TextInput {...all} field={field('collector_name')} label="委託者名（カナ）" span={4} />
          <BankCodeInput {...all} field={field('bank_code')} label="銀行コード" />
          <BankCodeInput
            {...all}
            field={field('branch_code')}
            label="支店コード"
            bankCode={/^\d{4}$/.test(bankCode) ? bankCode : null}
          />
          <SelectInput
            {...all}
            field={field('account_type')}
            label="預金種目"
            options={BankAccountType.options}
            span={1}
          />
          <TextInput {...all} field={field('account_number')} label="口座番号" inputMode="numeric" span={1} />
        </Fields>
      </Section>
      <Section title="銀行ごとの取り決め">
        <Fields>
          <TextInput
            {...all}
            field={field('debit_day')}
            label="毎月の引落日"
            unit="日"
            inputMode="numeric"
            help="31 は月末"
          />
          <SelectInput
            {...all}
            field={field('closed_day')}
            label="休業日のとき"
            options={ClosedDay.options}
          />
          <SelectInput {...all} field={field('line_end')} label="ファイルの改行" options={LineEnd.options} />
          <SelectInput
            {...all}
            field={field('yucho_form')}
            label="ゆうちょの記号の変換"
            options={YuchoForm.options}
          />
          <SelectInput
            {...all}
            field={field('middle_dot')}
            label="名義の「・」"
            options={MiddleDot.options}
          />
          <SelectInput
            {...all}
            field={field('rare_kana')}
            label="名義のヲ・ヰ・ヱ・ヮ・ヵ・ヶ"
            options={RareKana.options}
          />
        </Fields>
      </Section>
      {!all.disabled && (
        <Box>
          <SubmitButton variant="outlined">保存する</SubmitButton>
        </Box>
      )}
    </Form>
  );
}
