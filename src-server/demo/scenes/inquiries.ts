import type { Input } from '@shared/api/kit/endpoint';
import { DEMO_LOGINS } from '@shared/screens/demo-logins';
import { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';
import { addDays } from '@shared/japanese/calendar';
import { createInquiry } from '../../modules/messages/inquiries/save-inquiry';
import type { Script } from '../stage';

/** Calls in each state: one overdue, and two shared with the demo's facility. */
export const inquiries: Script = (stage) => {
  async function play(): Promise<void> {
    const office = await stage.actorOf(DEMO_LOGINS[0]);
    const mother = await stage.contractOf(stage.stayOf('mother'));
    const fromSon = { caller_id: mother.contractor_user_id, contract_id: mother.id };
    const day = (offset: number): string => addDays(stage.today, offset);
    const record = (at: string, fields: Input<typeof createInquiry.endpoint>): Promise<unknown> =>
      stage.callAt(at, createInquiry, { owner_id: office.accountId, ...fields }, office);

    await record(`${day(-20)}T10:42`, {
      ...fromSon,
      affair_type: AffairType.invoice,
      subject: '医療費控除に使える書類について',
      question: '確定申告で、おむつ代の証明が必要。',
      answer: 'マイページの「ご請求とお支払い」から保存できることをご案内。',
      status: InquiryStatus.done,
      info_sharing: InfoSharing.internal,
    });
    await record(`${day(-5)}T14:08`, {
      ...fromSon,
      affair_type: AffairType.goods,
      subject: '私物のタオルが見当たらない',
      question: '名前入りの青いタオルが、セットのものと一緒に回収されたかもしれないとのこと。',
      answer: 'リネン工場に確認中。病棟でも見かけたらご連絡ください。',
      status: InquiryStatus.working,
      follow_up_on: day(-2),
      info_sharing: InfoSharing.shared,
    });
    await record(`${day(-1)}T11:25`, {
      caller_name: '医事課 中村様',
      customer_id: mother.customer_id,
      affair_type: AffairType.application,
      subject: '申込書の追加',
      question: '入院受付の申込書が残り少ないので、100部ほしい。',
      status: InquiryStatus.open,
      follow_up_on: day(2),
      info_sharing: InfoSharing.shared,
    });
  }
  return [{ on: stage.today, play }];
};
