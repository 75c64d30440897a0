import { pagesOf, hasPoppler } from '../src-server/testing/pdf-text';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, saved, section } from './support/page-parts';
import { expectFitForFamilies, PHONE } from './support/phone';

test.use({ viewport: PHONE });

test('a son reads what his parents cost, saves his papers, and asks for changes', async ({ page, demo }) => {
  test.slow();
  const link = (name, scope = page) => scope.getByRole('link', { name });
  const main = page.getByRole('main');
  async function at(title, text) {
    await expect(heading(page)).toHaveText(title);
    await expect(main).toContainText(text);
    await expectFitForFamilies(page);
  }
  const yenAfter = async (scope, label) =>
    new RegExp(`${label}\\s*([\\d,]+円)`).exec(await scope.innerText())[1];
  const effect = section(page, '料金への影響');
  const waiting = section(page, '変更のお申し出');

  await demo.openAs(40, '/users/');
  await at('マイページ', '承れませんでした');
  await expect(section(page, '佐藤 正治 様')).toContainText('みどり台リハビリテーション病院');
  const mother = section(page, '佐藤 花子 様');
  const forecast = await yenAfter(mother, '末までの見込み');
  await link('日ごとの料金', mother).click();
  await at('ご契約の内容と料金', `合計（税込）${forecast}`);
  await button(page, '前の月').click();
  await expect(page).toHaveURL(/month=/);
  await button(page, /月11日.* 0円/).click();
  await expect(main).toContainText('外泊のため、1日ごとの料金はかかりません。');
  await button(page, '前の月').click();
  await link('この月のご請求を見る').click();
  await at('ご請求の内訳', '月分の調整】');
  await expect(section(page, 'お支払い方法：コンビニ払い')).toContainText('金額の違う払込票は使わず');
  await expect(link('クレジットカードで支払う')).toHaveAttribute('href', /invoice=\d+/);

  await link('ご請求の一覧').click();
  await at('ご請求とお支払い', 'お支払いの残り');
  const statement = await saved(page, await button(mother, '年分').first().innerText(), mother);
  await link('お支払い済み', mother).last().click();
  await expect(section(page, '内訳')).toBeVisible();
  const total = await yenAfter(section(page, '内訳'), '合計（税込）');
  await link('請求書・領収書を保存する').click();
  await at('請求書・領収書', '発行済みのため');
  const [invoice, receipt] = [await saved(page, '請求書（PDF）'), await saved(page, '領収書（PDF）')];
  if (hasPoppler) {
    expect(pagesOf(statement)[0]).toContain('おむつ代支払証明書');
    expect(pagesOf(invoice)[0]).toContain(`ご請求金額（税込）${total}`);
    expect(pagesOf(receipt)[0]).toMatch(new RegExp(`再発行.*領収金額（税込）${total}`));
  }

  await button(page, 'メニュー').click();
  await expect(link('マイページ', page.getByRole('contentinfo'))).toBeFocused();
  await page.keyboard.press('Enter');
  await link('プランの変更・ご利用の終了', mother).click();
  await expect(heading(page)).toHaveText('ご契約の変更・終了');
  await link('サービスを追加する').click();
  await page.getByRole('radio', { name: '常時' }).check();
  await page.getByLabel('ご連絡事項').fill('昼もお願いします');
  await at('サービスの追加', '高くなります');
  await page.route('**/changes', (route) => route.abort(), { times: 1 });
  await button(page, 'この内容で申し出る').click();
  await expect(main).toContainText('接続できません');
  await expect(page.getByLabel('ご連絡事項')).toHaveValue('昼もお願いします');
  await button(page, 'この内容で申し出る').click();
  await expect(waiting).toContainText('「紙おむつプラン（常時）」を追加');
  await button(waiting, '取り下げる').first().click();
  await button(page.getByRole('alertdialog'), '取り下げる').click();
  await expect(waiting).not.toContainText('常時');

  await link(/^プラン「/).click();
  await page.getByRole('radio').first().check();
  await at('サービスの変更', '安くなります');
  await button(page, 'この内容で申し出る').click();
  await link('病棟・お部屋が変わった').click();
  await page.getByLabel('新しいお部屋').fill('415');
  await at('病棟・お部屋の変更', '料金は変わりません');
  await button(page, 'この内容で申し出る').click();
  await link('ご利用を終了する').click();
  await expect(main).toContainText(/確認中のお申し出があります.*415」へ移動/s);
  await button(page, 'この内容で申し出る').click();
  await expect(page.getByLabel('理由')).toHaveAccessibleDescription('選択してください');
  await page.getByLabel('理由').selectOption({ label: '退院・退所' });
  await at('ご利用の終了', 'すべてのご利用を終了');
  await page.getByRole('radio').last().check();
  await expect(effect).toContainText(/「.+」を終了/);
  await button(page, 'この内容で申し出る').click();
  await expect(waiting).toContainText(/」を終了.*415」へ移動.*」に変更/);

  await link('お支払い方法・あて先を変える').click();
  await page.getByRole('radio', { name: '口座振替' }).check();
  await page.getByRole('textbox', { name: '金融機関' }).fill('0001');
  await page.getByRole('textbox', { name: '支店' }).fill('001');
  await page.getByLabel('口座番号').fill('7654321');
  await page.getByLabel('口座名義').fill('サトウ イチロウ');
  await page.getByLabel('請求書の郵送はいらない').check();
  await at('お支払い方法の変更', 'ご署名とお届け印が必要です');
  await button(page, 'この内容で保存する').click();
  await expect(section(page, 'お支払い')).toContainText(/みずほ銀行\s普通 \*{4}321.*郵送しない.*手続き中/s);

  await link('ご利用者の情報を見る').click();
  await at('ご利用者の情報', '昭和15年3月5日');
  await link('変更する').click();
  await page.getByLabel('電話番号').fill('0440010009');
  await at('ご利用者の情報の変更', '変わりません');
  await button(page, 'この内容で保存する').click();
  await expect(main).toContainText(/0009/);
  await link('ご登録情報').click();
  await at('ご契約者の情報', '携帯番号を変える');
  await link('変更する').click();
  await page.getByLabel('お名前').fill('佐藤 市郎');
  await at('ご契約者の情報の変更', 'このお名前とご住所へ');
  await button(page, 'この内容で保存する').click();
  await expect(heading(page)).toHaveText('ご契約者の情報');
  await link('マイページ').first().click();
  await expect(main).toContainText('佐藤 市郎 様');

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.openAs(25, '/service-users/billdetail/1');
  await expect(section(page, '領収書')).toContainText(/-2.*佐藤 一郎 が発行/s);
  await expectAccessible(page);
});

test('a family with no bank account changes how it pays', async ({ page, demo }) => {
  await demo.openAs(40, '/users/contracts/update/1');
  await page.getByRole('radio', { name: '銀行振込' }).check();
  await button(page, 'この内容で保存する').click();
  await expect(section(page, 'お支払い')).toContainText('銀行振込');
});

test('a family that adds a second diaper plan is told that it replaces the first', async ({ page, demo }) => {
  await demo.openAs(40, '/users/');
  await page.getByRole('region', { name: '佐藤 正治' }).getByRole('link', { name: 'プランの変更' }).click();
  await page.getByRole('link', { name: 'サービスを追加する' }).click();
  await page.getByRole('radio', { name: '夜間のみ' }).check();
  await expect(section(page, '料金への影響')).toContainText('「紙おむつプラン（常時）」とは一緒に使えない');
});
