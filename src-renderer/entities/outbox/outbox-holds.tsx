import { Alert } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { getHolds, releaseHeld } from '@shared/api/office/outbox';
import { formatInstant, formatNumber } from '@shared/japanese/format';
import { useApi } from '../../platform/queries';
import { Notice } from '../../ui/notice';
import { useMay } from '../login/login';
import { RestoredDialog } from './restored-dialog';

const CHANNELS = {
  mail: { noun: 'メール', settings: 'SMTP_URL と MAIL_FROM' },
  sms: { noun: 'SMS', settings: 'TWILIO_FROM と Twilio のアカウント' },
};

/** Tells head office why mail or SMS is standing still. Nothing, while both are moving. */
export function OutboxHolds(): ReactElement {
  const holds = useApi(getHolds, useMay(getHolds) ? {} : null, { quiet: true, live: 'notices' }).data?.data;
  const decides = useMay(releaseHeld);
  const [open, setOpen] = useState(false);
  return (
    <>
      {holds?.faults.map(({ channel, code, since }) => (
        <Alert key={channel} role="status" severity="error">
          {formatInstant(since)} から{CHANNELS[channel].noun}を送れず、保留しています（{code}
          ）。サーバーの管理者に、
          {CHANNELS[channel].settings}の確認を依頼してください。直れば自動で送ります。
        </Alert>
      ))}
      {holds?.restored && (
        <Notice actions={decides ? [{ label: '内容を確認', run: () => setOpen(true) }] : []}>
          バックアップから復元したメール・SMS {formatNumber(holds.restored.count)}件を保留しています。
          {!decides && '送るかどうかは管理者が選びます。'}
        </Notice>
      )}
      {open && holds?.restored && <RestoredDialog {...holds.restored} onClose={() => setOpen(false)} />}
    </>
  );
}
