import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { DownloadButton } from '@renderer/ui/download-button';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { getLinkDetails, getLinkPdf, type LinkDetails as Details } from '@shared/api/collection/pay-links';
import { formatInvoiceNumber, formatLongDate } from '@shared/japanese/format';
import { ChargeLines } from '../../personal/parts/charge-lines';
import { Whose } from '../../personal/parts/rows';
import { billName } from '../../personal/parts/words';
import { Answers } from '../../ui/answers';
import { BirthdayInput } from '../../ui/birthday-input';
import { Panel } from '../../ui/family-page';

export function LinkDetails({ token }: { token: string }): ReactElement {
  const [details, setDetails] = useState<Details | null>(null);
  const form = useApiForm(getLinkDetails, {
    defaults: { token, birthday: '' },
    unguarded: true,
    onSaved: ({ data }) => setDetails(data),
  });
  const { birthday = '' } = useValues(form);
  if (details === null)
    return (
      <Panel title="内訳を見る">
        <Typography>個人情報を守るため、ご利用になった方の生年月日をご入力ください。</Typography>
        <Form form={form}>
          <BirthdayInput field={form.field('birthday')} label="ご利用者の生年月日" />
          <SubmitButton variant="outlined">内訳を見る</SubmitButton>
        </Form>
      </Panel>
    );

  const { advice } = details;
  return (
    <>
      {details.invoices.map((invoice) => (
        <Panel key={invoice.number} title={`${billName(invoice)}の内訳`}>
          {!invoice.itemised && (
            <Whose user_name={invoice.lines[0]?.user_name ?? ''} customer_name={invoice.customer_name} />
          )}
          <ChargeLines {...invoice} />
          <Answers
            items={{
              請求書番号: formatInvoiceNumber(invoice.number),
              お支払期限: invoice.total > 0 && formatLongDate(invoice.due_on),
            }}
          />
        </Panel>
      ))}
      {advice !== null && (
        <Panel title="請求書に記載のご案内">
          <Typography sx={{ whiteSpace: 'pre-line' }}>{advice.join('\n')}</Typography>
          <DownloadButton variant="outlined" endpoint={getLinkPdf} input={{ token, birthday }}>
            請求書（PDF）を保存
          </DownloadButton>
        </Panel>
      )}
    </>
  );
}
