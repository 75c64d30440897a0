import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import { toast, toastError } from '@renderer/ui/toast';
import {
  askForMandateForm,
  getOwnMandates,
  printOwnMandateForm,
  type OwnMandate,
} from '@shared/api/families/own-mandates';
import { isWithFamily, MandateStep } from '@shared/enums/debits';
import { formatLongDate } from '@shared/japanese/format';
import { UNTIL_APPROVED } from '@shared/wording/mandates';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { accountWords } from './words';

const TO_COME = '口座振替依頼書を郵送します。届きましたら、ご署名のうえお届け印を押して、ご返送ください。';

const NEXT: Record<MandateStep, string> = {
  to_send: TO_COME,
  rejected: TO_COME,
  sent: '口座振替依頼書にご署名のうえ、お届け印を押してご返送ください。',
  returned: '依頼書を受け取りました。当社から金融機関へ提出します。',
  at_bank: '金融機関で確認しています。お客様のお手続きはありません。',
};

/** Where the caller's mandates stand, or one contract's. Nothing, once the bank has approved them. */
export function MandateProgress({ contractId }: { contractId?: number }): ReactElement[] {
  const mandates = useApi(getOwnMandates, {}, { quiet: true }).data?.data ?? [];
  return mandates
    .filter(({ contract_ids }) => contractId === undefined || contract_ids.includes(contractId))
    .map((mandate, index, all) => (
      <Progress
        key={mandate.payer_id}
        mandate={mandate}
        count={all.length > 1 ? `（${index + 1}件目）` : ''}
      />
    ));
}

function Progress({ mandate, count }: { mandate: OwnMandate; count: string }): ReactElement {
  const { payer_id: id, step, rejection, self_printed, sent_on, returned_on, submitted_on } = mandate;
  const history = Object.entries({
    [self_printed ? '依頼書を保存' : '依頼書を発送']: sent_on,
    当社に到着: returned_on,
    金融機関へ提出: submitted_on,
  }).flatMap(([what, day]) => (day === null ? [] : `${formatLongDate(day)}　${what}`));

  async function askForPost(): Promise<void> {
    await call(askForMandateForm, { id }).then(({ message }) => toast(message), toastError);
    refreshAll();
  }
  return (
    <Panel title={`口座振替のお手続き${count}`}>
      {rejection !== null && isWithFamily(step) && (
        <Note severity="warning">{`お手続きができませんでした。口座が違うときは、登録し直してください。\n理由：${rejection}`}</Note>
      )}
      <Typography sx={{ fontWeight: 700 }}>{NEXT[step]}</Typography>
      <Box sx={{ color: 'text.secondary' }}>
        {[accountWords(mandate.account).replace('\n', ' '), ...history].map((line) => (
          <Typography key={line}>{line}</Typography>
        ))}
      </Box>
      <Typography>{UNTIL_APPROVED}</Typography>
      {isWithFamily(step) && (
        <DownloadButton
          variant="outlined"
          endpoint={printOwnMandateForm}
          input={{ id }}
          onFetched={refreshAll}
        >
          {step === MandateStep.sent ? '依頼書（PDF）を保存' : '郵送を待たず、自分で印刷する'}
        </DownloadButton>
      )}
      {step === MandateStep.sent && (
        <Button variant="outlined" onClick={() => void askForPost()}>
          {self_printed ? '印刷できないので、郵送を頼む' : 'もう一度、郵送を頼む'}
        </Button>
      )}
    </Panel>
  );
}
