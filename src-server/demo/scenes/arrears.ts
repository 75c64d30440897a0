import type { Standing } from '@shared/api/collection/arrears';
import { ReminderChannel } from '@shared/enums/arrears';
import { addDays } from '@shared/japanese/calendar';
import { holdReminders } from '../../modules/collection/arrears/holds';
import { recordPromise } from '../../modules/collection/arrears/promises';
import { previewReminders, sendReminders } from '../../modules/collection/arrears/send-reminders';
import type { Script, Stage } from '../stage';

type Owing = { payer: Pick<Standing, 'id' | 'contract_id'>; amount: number };

/** Two rounds of letters, a few SMS, promises and a hold. Enough is left for the visitor to remind. */
export const arrears: Script = (stage) => [
  { on: stage.on(-2, 10), play: () => remind(stage, ReminderChannel.letter, 6) },
  { on: stage.on(-1, 1), play: () => promise(stage, 0, 3) },
  { on: stage.on(-1, 10), play: () => remind(stage, ReminderChannel.letter, 6) },
  { on: stage.on(-1, 11), play: () => remind(stage, ReminderChannel.sms, 2) },
  { on: stage.today, play: () => promise(stage, 3, 10) },
  { on: stage.today, play: () => hold(stage) },
];

async function ready(stage: Stage, channel: ReminderChannel = ReminderChannel.letter): Promise<Owing[]> {
  return (await stage.call(previewReminders, { channel })).data.ready;
}

async function remind(stage: Stage, channel: ReminderChannel, count: number): Promise<void> {
  const payer_ids = (await ready(stage, channel)).slice(0, count).map(({ payer }) => payer.id);
  if (payer_ids.length > 0) await stage.call(sendReminders, { channel, payer_ids }, stage.clerk);
}

async function promise(stage: Stage, position: number, days: number): Promise<void> {
  const owing = (await ready(stage))[position];
  if (!owing) return;
  const promised = {
    promised_on: addDays(stage.date, days),
    amount: owing.amount,
    note: '電話。給料日のあとに支払うとのこと',
  };
  await stage.call(recordPromise, { id: owing.payer.id, ...promised }, stage.clerk);
}

async function hold(stage: Stage): Promise<void> {
  const owing = (await ready(stage))[4];
  if (!owing) return;
  const held = { reason: '成年後見人の選任待ち', until_on: addDays(stage.today, 45) };
  await stage.call(holdReminders, { id: owing.payer.id, ...held }, stage.clerk);
}
