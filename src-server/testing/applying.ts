import * as api from '@shared/api/families/entry';
import { quoteApplication, submitApplication } from '@shared/api/families/own-applications';
import { PaymentType } from '@shared/enums/billing';
import { Relationship } from '@shared/enums/people';
import { setUpWaysToPay } from './ways-to-pay';

let serial = 0;
export const newMobile = () => `0807777${String(++serial).padStart(4, '0')}`;

export const MOTHER = {
  name: '山田 花子',
  kana: 'やまだ はなこ',
  birthday: '昭和15年3月5日',
  relationship: Relationship.child,
};
export const HOME = { postal_code: '060-0001', address: '北海道札幌市中央区北一条西2-3' };
export const SON = { name: '山田 太郎', kana: 'ヤマダ タロウ', relationship: Relationship.child, ...HOME };

/** The steps of an application at a company's first facility, each giving what the next one takes. */
export async function applyingAt(server, twilio, company) {
  const { facility, menus } = company;
  await setUpWaysToPay(server, company);
  const { code } = await server.db
    .selectFrom('entry_codes')
    .select('code')
    .where('customer_id', '=', facility.id)
    .executeTakeFirstOrThrow();

  async function draft(user = {}, phone = server.visitor()) {
    const payload = { ...MOTHER, mobile: newMobile(), ward_id: facility.east, ...user };
    await phone.call(api.getCustomerByQuery, { query: code });
    return { phone, payload, mobile: payload.mobile, id: (await phone.data(api.createUser, payload)).id };
  }
  async function prove(family) {
    const { phone, payload, mobile } = family;
    const { hash } = await phone.data(api.createTemporaryAccount, payload);
    await phone.call(api.proveEntry, { token: hash, code: await twilio.nextCode(mobile) });
    return { ...family, id: (await phone.data(api.getEntry)).user_id };
  }
  async function ready(user, phone) {
    const family = await prove(await draft(user, phone));
    await family.phone.call(api.createContractor, { id: family.id, ...SON });
    return family;
  }
  async function agree({ phone }, chosen = {}) {
    const choices = { start_on: '2026-10-01', plan_id: menus.A, payment_type: PaymentType.store, ...chosen };
    const { digest } = await phone.data(quoteApplication, { ...choices, customer_id: facility.id });
    return { ...choices, digest, agreed: true };
  }
  async function apply(chosen) {
    const family = await ready();
    return { ...family, contract: await family.phone.data(submitApplication, await agree(family, chosen)) };
  }
  return { code, draft, prove, ready, agree, apply };
}
