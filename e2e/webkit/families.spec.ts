import { qrIn } from '../../src-server/testing/pdf-qr';
import { pagesOf } from '../../src-server/testing/pdf-text';
import { addMonths, dateInJapan, monthOf } from '../../src-shared/japanese/calendar';
import { formatMonth } from '../../src-shared/japanese/format';
import { needsLinux } from '../desktop/app';
import { SESSION_PROGRAMS, startSession } from '../desktop/x-session';
import { test as base, expect, LOGINS, PASSWORD } from '../support/fixtures';
import { smsTo } from '../support/phone';
import { phoneOn } from './phone';

const MOBILE = '08012345678';

const test = base.extend({
  // Without the `page` that it has elsewhere, which would start Chromium as well.
  serve: ({ servers }, use) => use(servers),
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  phone: async ({}, use) => {
    needsLinux('WebKitWebDriver', 'pdftotext', ...SESSION_PROGRAMS);
    const session = await startSession();
    try {
      await use(await phoneOn(session));
    } finally {
      await session.stop();
    }
  },
});

test("on WebKit, a son applies from the poster's QR code", async ({ phone, demo, request }) => {
  await request.post(`${demo.url}/api/login`, { data: { ...LOGINS[10], password: PASSWORD } });
  const poster = await request.get(`${demo.url}/api/partners/1/poster`);

  await phone.open(qrIn(await poster.body()));
  await phone.at('入院セットのお申込み');
  await phone.tap('申込みを始める');
  await phone.type('お名前', '若葉 花子');
  await phone.type('フリガナ', 'わかば はなこ');
  await phone.choose('元号', '昭和');
  for (const [unit, number] of Object.entries({ 年: '15', 月: '3', 日: '5' })) await phone.type(unit, number);
  await phone.choose('ご利用者から見た、あなたの続柄', '子');
  await phone.reload();
  await phone.holds('お名前', '若葉 花子');
  await phone.type('あなたの携帯番号', MOBILE);
  await phone.at('ご利用になる方');
  await phone.tap('入力内容の確認へ');
  await phone.reads('昭和15年3月5日（1940年）');
  await phone.back();
  await phone.type('お部屋の番号', '305');
  await phone.tap('入力内容の確認へ');
  await phone.at('入力内容の確認');
  await phone.tap('確認コードを受け取る');
  await phone.at('確認コードの入力');
  await phone.type('確認コード', /#(\d{6})$/.exec(await smsTo({ request }, demo, MOBILE))[1]);
  await phone.tap('確認する');
  await phone.at('携帯番号を確認しました');

  await phone.tap('お名前とご住所を入力する');
  await phone.type('お名前', '若葉 太郎');
  await phone.type('フリガナ', 'ワカバ タロウ');
  await phone.type('郵便番号', '0600001');
  await phone.holds('住所', '北海道札幌市中央区北一条西');
  await phone.type('住所', '2-3');
  await phone.at('ご契約者');
  await phone.tap('入力内容の確認へ');
  await phone.at('ご契約者の確認');
  await phone.tap('プランを選ぶ');
  await phone.tap('Aプラン');
  await phone.choose('ご利用開始日', '明日');
  await phone.at('プランを選ぶ');
  await phone.tap('次へ');
  await phone.tap('口座振替');
  await phone.type('金融機関', 'みずほ');
  await phone.tap('（0001）');
  await phone.type('支店', '001');
  await phone.choose('預金の種類', '普通');
  await phone.type('口座番号', '1234567');
  await phone.type('口座名義（カナ）', 'わかば たろう');
  await phone.at('お支払い方法');
  await phone.tap('最終確認へ');
  await phone.at('お申込み内容の最終確認');
  await phone.tap('同意します');
  await phone.tap('この内容で申し込む');
  await phone.at('お申込みを承りました');

  const { data } = await (await request.get(`${demo.url}/api/applications`)).json();
  expect(data.filter(({ user_name }) => user_name === '若葉 花子')).toHaveLength(1);
});

test('on WebKit, a son signs in, reads the calendar and saves an invoice', async ({ phone, demo }) => {
  const mother = '//section[.//h2[contains(., "佐藤 花子")]]';
  const lastMonth = formatMonth(addMonths(monthOf(dateInJapan(new Date())), -1));
  await phone.open(`${demo.url}/users/`);
  await phone.at('ご契約者ログイン');
  await phone.type('携帯番号', LOGINS[40].login);
  await phone.type('パスワード', PASSWORD);
  await phone.tap('ログイン', '//form');
  await phone.at('マイページ');
  // Leaving a page that holds the live stream's lock.
  await phone.reload();
  await phone.tap('日ごとの料金', mother);
  await phone.at('ご契約の内容と料金');
  await phone.tap('前の月');
  await phone.reads(`${lastMonth}の料金`);
  await phone.tap('月11日');
  await phone.reads('外泊のため、1日ごとの料金はかかりません。');
  await phone.at('ご契約の内容と料金');
  await phone.tap('前の月');
  await phone.tap('この月のご請求を見る');
  await phone.at('ご請求の内訳');
  await phone.tap('ご請求の一覧');
  await phone.at('ご請求とお支払い');
  await phone.tap('お支払い済み', mother);
  await phone.at('ご請求の内訳');
  const [, total] = await phone.reads(/合計（税込）\s*([\d,]+円)/);
  await phone.tap('請求書・領収書を保存する');
  await phone.at('請求書・領収書');
  await phone.tap('請求書（PDF）');
  const { name, bytes } = await phone.downloaded();
  expect(name).toMatch(/^請求書.*\.pdf$/);
  expect(pagesOf(bytes)[0]).toContain(`ご請求金額（税込）${total}`);
  await phone.at('請求書・領収書');
});
