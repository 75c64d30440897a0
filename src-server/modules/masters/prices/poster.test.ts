import { describe, expect, it } from 'vitest';
import { customers } from '@shared/api/masters/partners';
import {
  getFacilityOffer,
  getPosterPdf,
  getPriceListPdf,
  replaceEntryCode,
} from '@shared/api/masters/price-lists';
import { formatEntryCode, parseEntryCode } from '@shared/rules/entry-code';
import { Role } from '@shared/enums/roles';
import { csv, importingCompany } from '@server/testing/importing';
import { qrIn } from '@server/testing/pdf-qr';
import { hasPoppler, pagesOf, wordsOf } from '@server/testing/pdf-text';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

async function office(profile) {
  server.setClock('2026-11-05');
  const company = await addCompany(server, { phone: '0312345678', ...profile });
  const admin = await company.signIn(Role.CompanySu);
  const facility = await admin.data(customers.get, { id: company.facility.id });
  return { company, admin, facility, offer: () => admin.data(getFacilityOffer, { code: facility.code }) };
}

it('gives imported facilities their own entry codes and services', async () => {
  const { load, rows, admin } = await importingCompany(server);
  const lines = Array.from(
    { length: 40 },
    (_, n) => `N${n},施設${n},X,寝巻,基本,日額,500,標準,2026/4/1,入院セット`,
  );
  await load(
    csv(
      'a.csv',
      '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日,サービス名',
      ...lines,
    ),
  );
  const codes = (await rows('entry_codes')).map(({ code }) => parseEntryCode(code).value);
  expect(new Set(codes.filter(Boolean)).size).toBe(41);
  expect((await admin.data(getFacilityOffer, { code: 'N7' })).services).toMatchObject([
    { name: '入院セット', menus: [{ name: '寝巻', price: { with_tax: 500 } }] },
  ]);
});

it("shows a partner its own facility's list, and answers for another's code as for none", async () => {
  const { company, facility } = await office();
  await company.addFacility({ code: 'OTHER' });
  const nurse = await company.signIn(Role.CustomerGu);
  expect((await nurse.data(getFacilityOffer)).customer.id).toBe(facility.id);
  const stranger = (await office()).admin;
  for (const [client, code] of [
    [nurse, 'OTHER'],
    [stranger, 'OTHER'],
    [nurse, 'NONE'],
  ])
    expect((await client.send(getFacilityOffer, { code })).status).toBe(404);
});

it('prints no poster that could not be acted on', async () => {
  const { admin, facility } = await office({ phone: null });
  const refusal = async () => (await admin.send(getPosterPdf, { id: facility.id })).body.message;
  expect(await refusal()).toContain('電話番号');
  await admin.call(customers.update, { ...facility, can_qr_entry: 0 });
  await admin.call(customers.update, { ...facility, version: 2, can_qr_entry: undefined });
  expect(await refusal()).toContain('受け付けない');
});

describe.skipIf(!hasPoppler)('on paper', () => {
  it('has a QR code that leads to the live entry code, and prices with tax', async () => {
    const { company, admin, facility, offer } = await office({ tax_basis: 'exclusive' });
    await company.insert('prices', {
      customer_id: facility.id,
      menu_id: company.menus.A,
      valid_from: '2027-04-01',
      unit_price: 600,
      tax_category: 'standard',
    });
    const old = (await offer()).entry;
    const replaced = await Promise.all([1, 2].map(() => admin.send(replaceEntryCode, { id: old.id })));
    expect(replaced.map(({ status }) => status).sort()).toEqual([200, 409]);
    const { code, url } = (await offer()).entry;
    const codes = await server.db
      .selectFrom('entry_codes')
      .selectAll()
      .where('customer_id', '=', facility.id)
      .orderBy('id')
      .execute();
    expect(codes).toMatchObject([
      { code: old.code, retired_at: expect.any(Date) },
      { code, retired_at: null },
    ]);

    const poster = await admin.call(getPosterPdf, { id: facility.id });
    expect(qrIn(poster)).toBe(`${new URL(url).origin}/entry/${code}`);
    const prices = [
      'Aプラン1日605円',
      '2027年4月1日から660円',
      '飲料水1日140円',
      '私物洗濯1か月3,630円',
      '03-1234-5678',
    ];
    for (const words of [...prices, formatEntryCode(code), new URL(url).origin])
      expect(pagesOf(poster)).toEqual([expect.stringContaining(words)]);
    const [list] = pagesOf(await admin.call(getPriceListPdf, { id: facility.id }));
    for (const words of prices) expect(list).toContain(words);
  });

  it('keeps a crowded poster to one page, and lists everything on the price list', async () => {
    const { company, admin } = await office();
    const { id } = await company.addFacility({ name: '長'.repeat(100) });
    for (let n = 10; n < 40; n++) {
      const menu = {
        code: `Z${n}`,
        name: `追加${n}号${'名'.repeat(n)}`,
        kind: 'base',
        price_type: 1,
        tax_category: 'standard',
      };
      const offer = { customer_id: id, menu_id: (await company.insert('menus', menu)).id };
      await company.insert('customer_menus', { ...offer, description: '説'.repeat(200) });
      await company.insert('prices', {
        ...offer,
        valid_from: '2026-04-01',
        unit_price: 9_999_999,
        tax_category: 'standard',
      });
    }
    const poster = await admin.call(getPosterPdf, { id });
    expect(pagesOf(poster)).toEqual([expect.stringMatching(/このほかに\d+件/)]);
    const [words] = wordsOf(poster);
    const topOf = (text) => words.find((word) => word.text.includes(text)).top;
    expect(topOf('このほかに')).toBeLessThan(topOf('※') - 4);
    expect(Math.max(...words.map(({ right }) => right))).toBeLessThan(199);
    expect(
      pagesOf(await admin.call(getPriceListPdf, { id }))
        .join('')
        .match(/追加\d+号/g),
    ).toHaveLength(30);
  });
});
