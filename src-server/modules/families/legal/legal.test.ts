import { expect, it } from 'vitest';
import { getLegalPages } from '@shared/api/families/legal';
import { getDisclosure, saveDisclosure } from '@shared/api/office/disclosure';
import { getSetup } from '@shared/api/office/setup';
import { PaymentType } from '@shared/enums/billing';
import { bankOf } from '@server/testing/bank-files';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const PROFILE = { address: '東京都港区芝1-1', phone: '0312345678' };
const STATED = { representative: '山田 一', contact_email: 'desk@example.test', phone_hours: '平日 9時から' };

async function pagesOf({ company }) {
  const { commerce, privacy } = await server.visitor().data(getLegalPages, { company: company.id });
  return {
    privacy,
    commerce: Object.fromEntries(commerce.map(({ heading, lines }) => [heading, lines.join()])),
  };
}
const save = async ({ admin }, values) =>
  admin.call(saveDisclosure, { version: (await admin.data(getDisclosure)).version, ...values });

it("tells anyone each company's own facts, fees and ways to pay", async () => {
  const [ours, theirs] = [await openBooks(server, PROFILE), await openBooks(server, PROFILE)];
  await save(ours, STATED);
  await bankOf(ours).setUp({ debit_day: 31 });
  await ours.company.insert('fees', { payment_type: PaymentType.debit, name: '振替手数料', amount: 110 });

  const { commerce } = await pagesOf(ours);
  expect(commerce).toMatchObject({ '代表者・責任者': '山田 一', メールアドレス: STATED.contact_email });
  expect(commerce.電話番号).toContain('平日 9時から');
  expect(commerce.料金).toContain('1日 385円〜550円');
  expect(commerce.料金のほかにかかる費用).toContain('振替手数料 110円');
  expect(commerce.お支払い方法).toContain('口座振替');
  expect(commerce.お支払いの時期).toContain('毎月末日');
  expect(JSON.stringify(commerce)).not.toContain(ours.company.facility.name);
  expect(JSON.stringify(await pagesOf(theirs))).not.toMatch(/山田|desk@|口座振替|クレジットカードは/);
  expect((await server.visitor().send(getLegalPages, { company: 999_999 })).status).toBe(404);
});

it('gives way to texts that the company writes, and refuses a stale form', async () => {
  const books = await openBooks(server, PROFILE);
  expect((await pagesOf(books)).privacy.map(({ heading }) => heading)).toContain('要配慮個人情報');
  const { version } = await books.admin.data(getDisclosure);
  await save(books, { privacy_policy: '前文\n■目的\n請求のため', refund_policy: '返金はご相談ください。' });
  const { privacy, commerce } = await pagesOf(books);
  expect(privacy).toMatchObject([
    { heading: null, lines: ['前文'] },
    { heading: '目的', lines: ['請求のため'] },
    { heading: '事業者とお問い合わせ窓口' },
  ]);
  expect(commerce['解約・返品・返金']).toMatch(/返金はご相談ください。$/);
  expect((await books.admin.send(saveDisclosure, { version })).status).toBe(409);
});

it('points out what is missing only to a company that takes cards', async () => {
  const books = await openBooks(server, PROFILE);
  const gaps = async () => (await books.admin.data(getSetup)).disclosure_gaps;
  expect(await gaps()).toEqual([]);
  const site = { url: 'https://example.test', card_company_id: books.company.id };
  await server.db.deleteFrom('served_site').execute();
  await server.db.insertInto('served_site').values(site).execute();
  expect(await gaps()).toEqual(['代表者・責任者', '電話の受付時間', 'メールアドレス']);
  await save(books, STATED);
  expect(await gaps()).toEqual([]);
});
