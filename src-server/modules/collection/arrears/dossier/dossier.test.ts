import { expect, it } from 'vitest';
import { reissueInvoice } from '@shared/api/billing/invoices';
import * as api from '@shared/api/collection/arrears';
import * as deferrals from '@shared/api/collection/deferrals';
import { changeContractor } from '@shared/api/stays/contracts';
import { Relationship } from '@shared/enums/people';
import { splitIntoInstalments } from '@shared/rules/instalments';
import { openPayerBooks } from '@server/testing/payers';
import { hasPoppler, pagesOf } from '@server/testing/pdf-text';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

it.skipIf(!hasPoppler)(
  'tells one payer’s whole history, with who the contractor was, and is logged',
  async () => {
    const books = await openBooks(server);
    const { company } = books;
    const stay = await books.addStay({ A: ['2026-10-01', '2026-11-10'] });
    await books.addStay({ A: ['2026-10-01', '2026-10-03'] }, { name: '無関係 太郎' });
    const id = stay.payer_id;
    await company.insert('agreed_terms', { version: 'v1', body: `第1条 ${'長い条文。'.repeat(1_500)}以上` });
    await company.insert('consents', {
      ...{
        contract_id: stay.id,
        signer_id: stay.user_id,
        signer_name: '佐藤 花子',
        relationship: Relationship.self,
      },
      ...{ mobile: '09011112222', agreed_at: new Date('2026-10-01T09:30+09:00'), terms_version: 'v1' },
      ...{ prices: 'Aプラン 1日550円', rules: '月末締め' },
    });
    const [october] = await books.close('2026-10');
    await books.moveTo('2026-12-01');
    await books.pay(stay, 1_000, { paid_on: '2026-12-01' });
    await books.admin.call(api.sendReminders, { channel: 'letter', payer_ids: [id] });
    await books.admin.call(deferrals.recordPromise, {
      id,
      promised_on: '2026-12-02',
      amount: 3_000,
      note: '電話で約束',
    });
    const { recipient_name, recipient_postal_code, recipient_address } = october;
    await company.insert('returned_mail', {
      ...{ invoice_id: october.id, recipient_name, recipient_postal_code, recipient_address },
      ...{ returned_on: '2026-12-01', note: '宛所不明' },
    });
    const { version } = await server.db
      .selectFrom('contracts')
      .select('version')
      .where('id', '=', stay.id)
      .executeTakeFirstOrThrow();
    await books.admin.call(changeContractor, {
      ...{ id: stay.id, version, relationship: Relationship.child, reason: '長男に交代' },
      contractor: {
        name: '佐藤 一郎',
        kana: 'サトウ イチロウ',
        postal_code: '0470007',
        address: '北海道小樽市港町5-4',
        mobile: '09033334444',
      },
    });
    await books.admin.call(reissueInvoice, { id: october.id, keep_due_date: true, reason: '契約者の変更' });
    await books.close('2026-11');
    await books.admin.call(deferrals.agreePlan, {
      id,
      instalments: splitIntoInstalments(16_050, 2, '2026-12-25'),
    });
    await books.admin.call(deferrals.holdReminders, { id, reason: '弁護士に相談' });

    const text = pagesOf(await books.admin.call(api.getDossier, { id })).join('');
    for (const part of [
      /現在の送付先佐藤一郎.*残高21,550円（うち期限超過16,050円）/,
      /現在の契約者：佐藤一郎.*以前の契約者：佐藤花子（2026\/12\/01まで）/,
      /佐藤花子（本人）090-1111-2222Aプラン1日550円.*第1条.*以上/,
      /000000012026年10月2026\/11\/052026\/11\/3017,050円取消宛名：佐藤花子.*?当時の契約者：佐藤花子.*?再発行（契約者の変更）/,
      /2026\/11\/3017,050円16,050円宛名：佐藤一郎/,
      /1,000円16,050円.*5,500円21,550円/,
      /1回目（書面）16,050円.*発行済み宛先：佐藤花子.*ご入金を確認できておりません/,
      /入金約束2026\/12\/02までに3,000円.*電話で約束.*分割払い佐藤一郎と合意.*第2回2027\/01\/258,000円.*弁護士に相談/,
      /返送された郵便.*宛所不明/,
    ])
      expect(text).toMatch(part);
    expect(text).not.toContain('無関係');
    expect(
      await server.db
        .selectFrom('audit_log')
        .select(['subject_id', 'person_id'])
        .where('action', '=', 'arrears.dossier')
        .execute(),
    ).toEqual([{ subject_id: id, person_id: stay.user_id }]);
  },
);

it.skipIf(!hasPoppler)('describes a family and its consent only to the payer who signed', async () => {
  const books = await openPayerBooks(server);
  await books.company.insert('agreed_terms', { version: 'v2', body: '第1条' });
  for (const { id, contractor_user_id } of [books.tanaka, books.suzuki, books.mother])
    await books.company.insert('consents', {
      ...{
        contract_id: id,
        signer_id: contractor_user_id,
        signer_name: '署名 した人',
        relationship: Relationship.child,
      },
      ...{
        mobile: '09011112222',
        agreed_at: new Date(0),
        terms_version: 'v2',
        prices: '550円',
        rules: '月末締め',
      },
    });
  await books.closeOctober();
  const textOf = async ({ payer_id: id }) => pagesOf(await books.admin.call(api.getDossier, { id })).join('');
  for (const [payer, user] of [
    [books.office, '田中ウメ'],
    [books.sister, '鈴木トメ'],
  ]) {
    const text = await textOf(payer);
    expect(text).toContain(`利用者：${user}`);
    expect(text).not.toMatch(/北一条西2-3|090-1111-2222|署名した人/);
  }
  expect(await textOf(books.son)).toMatch(/北一条西2-3.*現在の契約者：佐藤一郎.*090-1111-2222/);
});

it.skipIf(!hasPoppler)('does not pass a debt that was written off for paid', async () => {
  const books = await openBooks(server);
  const { payer_id: id } = await books.addStay({ A: ['2026-10-01', '2026-10-10'] });
  await books.close('2026-10');
  await books.moveTo('2026-12-01');
  await books.admin.call(deferrals.agreePlan, {
    id,
    instalments: splitIntoInstalments(5_500, 2, '2026-12-25'),
  });
  await books.admin.call(api.writeOffArrears, { id, amount: 5_500, reason: '連絡不能' });
  const text = pagesOf(await books.admin.call(api.getDossier, { id })).join('');
  expect(text).toMatch(/貸倒処理済み5,500円（残高には含みません）.*入金のないまま貸倒処理5,500円/);
  expect(text).not.toMatch(/完了|残り0円/);
});
