import { sql } from 'kysely';
import { DEMO_LOGINS } from '@shared/screens/demo-logins';
import { CanChat } from '@shared/enums/office';
import { addDays } from '@shared/japanese/calendar';
import type { Actor } from '../../core/actor';
import { openFacilityThread, openFamilyThread } from '../../modules/messages/chat/open-thread';
import { markRead, sendMessage } from '../../modules/messages/chat/send-message';
import type { Script } from '../stage';

const [SYSCON, , , PARTNER_ADMIN, NURSE, CONTRACTOR] = DEMO_LOGINS;

/** A thread of each kind, so that every login that chats has something unread. */
export const chat: Script = (stage) => {
  async function play(): Promise<void> {
    const { db, today } = stage;
    const { id: contract_id, customer_id } = await stage.contractOf(stage.stayOf('mother'));
    await db
      .updateTable('customers')
      .set({ can_chat: CanChat.enabled })
      .where('id', '=', customer_id)
      .execute();
    const office = await stage.actorOf(SYSCON);
    const manager = await stage.actorOf(PARTNER_ADMIN);
    const nurse = await stage.actorOf(NURSE);
    const son = await stage.actorOf(CONTRACTOR);

    /** Each line is read before it is answered, so only the last stays unread. */
    async function talk(
      { data: { id } }: { data: { id: number } },
      lines: [Actor, number, string, string][],
    ): Promise<void> {
      for (const [index, [by, daysAgo, time, body]] of lines.entries()) {
        const at = `${addDays(today, -daysAgo)}T${time}`;
        if (index > 0) await stage.callAt(at, markRead, { id, number: index }, by);
        await stage.callAt(at, sendMessage, { id, key: `demo-${index}`, body }, by);
      }
    }

    await talk(await stage.call(openFacilityThread, { customer_id }, office), [
      [
        office,
        6,
        '11:05',
        '病棟に掲示している申込みポスターを、新しいものに差し替えていただけますか。明日の便でお届けします。',
      ],
      [manager, 5, '14:20', '受け取りました。入院受付にも貼りたいので、あと2枚いただけますか。'],
    ]);
    await talk(await stage.call(openFamilyThread, { contract_id }, nurse), [
      [son, 4, '19:42', '週末に面会に伺います。持っていくものはありますか。'],
      [nurse, 3, '09:15', '寝巻とタオルはセットで足りています。羽織るものが1枚あると安心です。'],
      [son, 3, '12:30', 'ありがとうございます。カーディガンを持っていきます。'],
    ]);
    await talk(await stage.call(openFacilityThread, { contract_id }, nurse), [
      [nurse, 2, '10:10', '寝巻が少し大きいようです。ひとつ小さいサイズはありますか。'],
      [office, 2, '10:32', 'ございます。次の納品でお持ちします。料金は変わりません。'],
    ]);
    await talk(await stage.call(openFamilyThread, { contract_id }, office), [
      [son, 2, '20:14', 'お世話になっております。母が外泊した日も、料金はかかりますか。'],
      [
        office,
        1,
        '09:20',
        'お問い合わせありがとうございます。\n出発日とお戻りの日はかかりますが、その間の日は、1日ごとの料金はかかりません。マイページの「日ごとの料金」でもご確認いただけます。',
      ],
    ]);
    // The story's reply is a day old, and its SMS would head the demo's outbox.
    await sql`update chat_threads set remind_at = null where contract_id = ${contract_id}`.execute(db);
  }
  return [{ on: stage.today, play }];
};
