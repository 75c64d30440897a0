import type { Input } from '@shared/api/kit/endpoint';
import { Reach, Timing } from '@shared/enums/announcements';
import { addDays } from '@shared/japanese/calendar';
import { formatDayWithWeekday } from '@shared/japanese/format';
import { createAnnouncement } from '../../modules/messages/announcements/save-announcement';
import type { Script } from '../stage';

type Fields = Input<typeof createAnnouncement.endpoint>;

/** One in each state but withdrawn. The first is for everyone. */
export const announcements: Script = (stage) => {
  async function play(): Promise<void> {
    const { customer_id } = await stage.contractOf(stage.stayOf('mother'));
    const day = (offset: number): string => addDays(stage.today, offset);
    const write = (
      offset: number,
      fields: Partial<Fields> & Pick<Fields, 'title' | 'body'>,
    ): Promise<unknown> =>
      stage.callAt(
        `${day(offset)}T09:30`,
        createAnnouncement,
        { reach: Reach.all, timing: Timing.now, ...fields },
        stage.clerk,
      );

    await write(-3, {
      title: '電話窓口の臨時休業について',
      body: `いつもご利用いただき、ありがとうございます。\n\n電話設備の工事のため、${formatDayWithWeekday(day(10))}は電話窓口をお休みいたします。セットのお届けは通常どおりです。\nご用の際は、チャットをご利用ください。`,
      ...{ to_office: true, to_staff: true, to_families: true },
      expires_on: day(10),
    });
    await write(-8, {
      title: '納品時間の変更',
      body: '配送ルートの見直しにより、病棟への納品が午前10時ごろから午後2時ごろに変わります。使用済みの品は、正午までに回収袋へお入れください。',
      to_staff: true,
      reach: Reach.chosen,
      customer_ids: [customer_id],
    });
    await write(-40, {
      title: '道路工事による納品の遅れ',
      body: '配送センター前の道路工事のため、納品が1時間ほど遅れる場合があります。',
      to_staff: true,
      expires_on: day(-30),
    });
    await write(-1, {
      title: 'おむつ代の証明書をマイページから保存できます',
      body: '医療費控除の申告に使う「おむつ代支払証明書」は、「ご請求とお支払い」から保存できます。',
      to_families: true,
      timing: Timing.scheduled,
      publish_on: day(7),
      publish_time: '09:00',
    });
    await write(-1, {
      title: '寝巻の柄が新しくなります',
      body: '来月の納品分から、順に切り替えます。',
      to_staff: true,
      timing: Timing.draft,
    });
  }
  return [{ on: stage.today, play }];
};
