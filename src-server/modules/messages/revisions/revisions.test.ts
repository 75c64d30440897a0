import { afterAll, expect, test } from 'vitest';
import { getPriceNotices } from '@shared/api/families/price-notices';
import { correctPrice, previewPrice, withdrawPrice } from '@shared/api/masters/prices';
import * as api from '@shared/api/masters/revisions';
import { PaymentType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { describeOnBoth } from '@server/testing/databases';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf, wordsOf } from '@server/testing/pdf-text';
import { openBooks } from '@server/testing/test-books';
import { refusedAt } from '@server/testing/test-payers';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';

const RUNNING = ['2026-10-01'];

const twilio = await startTwilio();
afterAll(() => twilio.stop());

describeOnBoth('a price revision', (kind) => {
  const server = useTestServer({ kind, env: twilio.env });

  async function open(profile) {
    const books = await openBooks(server, profile);
    const { company } = books;
    const { menus } = company;
    const other = await company.addFacility({ name: 'もみじ苑' });
    const orderOf = (given) => ({
      menu_ids: [menus.A],
      reach: 'all',
      valid_from: '2026-12-01',
      method: 'yen',
      amount: 50,
      ...given,
    });
    const preview = (given) => books.admin.data(api.previewRevision, orderOf(given));
    const rows = (table) =>
      server.db.selectFrom(table).selectAll().where('company_id', '=', company.id).orderBy('id');
    return {
      ...{ books, company, menus, other, orderOf, preview, rows },
      apply: async (given) =>
        (
          await books.admin.data(api.applyRevision, {
            ...orderOf(given),
            digest: (await preview(given)).digest,
          })
        ).id,
      newPrices: () => rows('prices').where('valid_from', '=', '2026-12-01').execute(),
      letters: (revision_id) => books.admin.data(api.priceLetters.page, { revision_id }),
      familyOf: ({ user_id }) => company.signIn(Role.Contractor, { person_id: user_id }),
    };
  }

  test('its preview is that of the single changes, and is what the close then bills', async () => {
    const { books, menus, other, preview, apply, rows } = await open();
    await books.addStay({ A: RUNNING, L: RUNNING });
    await books.addStay({ A: ['2026-10-01', '2026-12-10'] }, { customer_id: other.id });
    await books.addStay({ A: ['2026-10-01', '2026-11-30'] });
    await books.addStay({ B: RUNNING });
    await books.addStay({ A: ['2026-11-05'] }, { process_status: ProcessStatus.received });
    await books.addStay({ A: RUNNING }, { process_status: ProcessStatus.cancelled });
    const order = {
      menu_ids: [menus.L, menus.A],
      method: 'percent',
      amount: '５．５%',
      rounding: 'up',
      step: 10,
    };

    const shown = await preview(order);
    expect(
      shown.prices.map((each) => [each.old_price, each.new_price, each.contracts, each.difference]),
    ).toEqual([
      [550, 590, 2, 31 * 40],
      [3300, 3490, 1, 190],
      [550, 590, 1, 10 * 40],
      [3300, 3490, 0, 0],
    ]);
    expect(shown).toMatchObject({
      summary: '+5.5%（10円単位で切り上げ）',
      month: '2026-12',
      difference: 1830,
      facility_count: 2,
      user_count: 3,
      payer_count: 3,
    });
    const { id } = await rows('customer_menus').where('menu_id', '=', menus.A).executeTakeFirst();
    const single = await books.admin.data(previewPrice, {
      id,
      price: { valid_from: '2026-12-01', unit_price: 590, tax_category: 'standard' },
    });
    expect(single.months).toMatchObject([{ month: '2026-12', difference: shown.prices[0].difference }]);
    expect((await preview({ valid_from: '2026-11-20' })).month).toBe('2026-12');

    await apply(order);
    await books.close('2026-10');
    await books.close('2026-11');
    const billed = (await books.close('2026-12')).reduce((all, { total }) => all + total, 0);
    expect(billed).toBe(41 * 550 + 3300 + 31 * 385 + shown.difference);
    await books.expectSound();
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  test('it reaches the chosen facilities, says what it leaves, and refuses what cannot be', async () => {
    const { books, company, menus, other, orderOf, preview } = await open();
    const names = async (given) => (await preview(given)).prices.map(({ customer_name }) => customer_name);
    const left = async (given) => (await preview(given)).unrevised.map(({ reason }) => reason);
    await company.addFacility({ name: '閉院', retired: true });
    expect(await names({ reach: 'chosen', customer_ids: [other.id] })).toEqual(['もみじ苑']);
    expect(await names({ reach: 'except', customer_ids: [other.id] })).toEqual(['さくら中央病院']);
    expect(await left({ valid_from: '2026-04-01' })).toEqual(['unpriced', 'unpriced']);
    expect(await left({ method: 'percent', amount: 1, step: 100 })).toEqual(['same', 'same']);
    await company.insert('prices', {
      customer_id: other.id,
      menu_id: menus.A,
      valid_from: '2027-04-01',
      unit_price: 560,
      tax_category: 'standard',
    });
    expect(await left()).toEqual(['scheduled']);
    expect(
      (await preview({ method: 'percent', amount: -10, rounding: 'half-up', menu_ids: [menus.B] })).prices[0]
        .new_price,
    ).toBe(347);

    await books.close('2026-10');
    for (const [given, field] of [
      [{ valid_from: '2026-10-31' }, 'valid_from'],
      [{ valid_from: '2029-01-01' }, 'valid_from'],
      ...[0, 1.5, -551, 'x'].map((amount) => [{ amount }, 'amount']),
      [{ method: 'percent', amount: 101 }, 'amount'],
      [{ menu_ids: [] }, 'menu_ids'],
      [{ reach: 'except' }, 'customer_ids'],
    ])
      expect(
        refusedAt(await books.admin.send(api.previewRevision, orderOf(given))),
        JSON.stringify(given),
      ).toBe(field);
  });

  test('it is made once, and only as previewed', async () => {
    const { books, other, orderOf, preview, newPrices, rows } = await open();
    await books.addStay({ A: RUNNING });
    const send = (digest, given, headers) =>
      books.admin.send(api.applyRevision, { ...orderOf(given), digest }, headers);
    const stale = (await preview()).digest;
    await server.db
      .updateTable('prices')
      .set({ unit_price: 500 })
      .where('customer_id', '=', other.id)
      .execute();
    const { digest } = await preview();
    for (const refused of [
      await send(stale),
      await send(digest, { amount: 51 }),
      await send(digest, { valid_from: '2026-12-02' }),
    ])
      expect(refused.status).toBe(409);
    expect(await newPrices()).toEqual([]);

    const keys = ['one-tab', 'another-tab'].map((key) => ({ 'idempotency-key': key }));
    const answers = await Promise.all(keys.map((key) => send(digest, {}, key)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const won = answers.findIndex(({ status }) => status === 200);
    expect((await send(digest, {}, keys[won])).body).toEqual(answers[won].body);
    expect((await send((await preview()).digest)).status).toBe(409);
    expect((await newPrices()).map(({ unit_price }) => unit_price).sort()).toEqual([550, 600]);
    expect(await rows('price_letters').execute()).toHaveLength(1);
  });

  test.skipIf(!hasPoppler)(
    'each payer is told of its own users and menus, with tax, and of nothing else',
    async () => {
      const { books, company, menus, other, apply, letters, familyOf } = await open({
        tax_basis: 'exclusive',
      });
      const named = (code, recipient_name, payer_type) =>
        company.insert('payers', {
          code,
          payer_type,
          payment_type: 4,
          bill_recipient: 3,
          recipient_name,
          recipient_address: '札幌市北区1-1',
        });
      const [office, son] = [await named('W', '福祉事務所', 3), await named('S', '田中 一郎', 1)];
      const sato = await books.addStay({ A: RUNNING, W: RUNNING });
      await company.insert('shares', {
        contract_id: sato.id,
        payer_id: office.id,
        rank: 1,
        start_on: RUNNING[0],
        menu_ids: JSON.stringify([menus.W]),
        percent: 100,
      });
      const father = await books.addStay({ A: RUNNING }, { name: '田中 父' });
      const mother = await books.addStay({ B: RUNNING }, { name: '田中 母', customer_id: other.id });
      await server.db
        .updateTable('contracts')
        .set({ main_payer_id: son.id })
        .where('id', 'in', [father.id, mother.id])
        .execute();
      await company.insert('distributions', {
        contract_id: mother.id,
        menu_id: menus.S,
        distributed_on: '2026-10-02',
        quantity: 1,
      });
      await books.addStay({ A: RUNNING }, { name: '鈴木 三郎', payment_type: PaymentType.consolidated });
      const id = await apply({ menu_ids: [menus.A, menus.W, menus.S], message: '燃料費の高騰のためです。' });

      const text = {};
      for (const letter of await letters(id)) {
        const pdf = await books.admin.call(api.getLetterPdf, { id: letter.id });
        text[letter.recipient_name] = pagesOf(pdf).join('');
        const inWindow = wordsOf(pdf)[0].filter(({ left, top }) => left < 115 && top < 60);
        expect(inWindow.map((word) => word.text).join('')).not.toMatch(/プラン|ご利用|円/);
      }
      expect(Object.keys(text).sort()).toEqual(['さくら中央病院', '佐藤 花子', '田中 一郎', '福祉事務所']);
      expect(text['佐藤 花子']).toMatch(/2026年12月1日のご利用分から.*燃料費.*Aプラン1日あたり605円660円/);
      expect(text['佐藤 花子']).not.toMatch(/飲料水|福祉|田中|鈴木/);
      expect(text['福祉事務所']).toMatch(/御中.*佐藤花子様.*飲料水1日あたり140円194円/);
      expect(text['福祉事務所']).not.toMatch(/Aプラン|田中/);
      expect(text['田中 一郎']).toMatch(/田中父様.*Aプラン.*田中母様.*もみじ苑.*室内履き/);
      expect(text['田中 一郎']).not.toMatch(/Bプラン|佐藤/);
      expect(text['さくら中央病院']).not.toMatch(/鈴木|佐藤/);

      expect(await (await familyOf(sato)).data(getPriceNotices)).toMatchObject([
        {
          is_past: false,
          facilities: [
            {
              user_names: ['佐藤 花子'],
              lines: [{ menu_name: 'Aプラン', old_with_tax: 605, new_with_tax: 660 }],
            },
          ],
        },
      ]);
      expect(await (await familyOf(mother)).data(getPriceNotices)).toEqual([]);
    },
  );

  test.skipIf(!hasPoppler)(
    'those with no paper get an SMS, and the rest a file, once they can be posted to',
    async () => {
      const { books, company, apply, letters, rows } = await open();
      await books.addStay({ A: RUNNING }, { name: '紙 一', paperless: true });
      const online = await books.addStay({ A: RUNNING }, { name: '携帯 二', paperless: true });
      const lost = await books.addStay({ A: RUNNING }, { name: '不明 三', address: null });
      const { login } = await company.addAccount(Role.Contractor, { person_id: online.user_id });
      const id = await apply();
      const states = async () => (await letters(id)).map(({ state }) => state);
      const file = async (number) => pagesOf(await books.admin.call(api.getLetterFile, { id, number }));

      expect(await states()).toEqual(['to_print', 'notified', 'no_address']);
      const [sms, ...more] = await rows('outbox').execute();
      expect([sms.recipient, more]).toEqual([login, []]);
      expect(sms.body).not.toMatch(/さくら|携帯|円/);
      expect(await books.admin.data(api.fileLetters, { id })).toEqual({ number: 1, letters: 1 });
      expect((await books.admin.send(api.fileLetters, { id })).status).toBe(409);
      const first = await file(1);
      expect(first).toEqual([expect.stringContaining('紙一様')]);

      await server.db.updateTable('outbox').set({ status: 'failed' }).where('id', '=', sms.id).execute();
      await server.db
        .updateTable('people')
        .set({ address: '札幌市南区2-2' })
        .where('id', '=', lost.user_id)
        .execute();
      expect(
        await books.admin.data(api.priceLetters.page, { revision_id: id, state: 'to_print' }),
      ).toHaveLength(2);
      expect(await books.admin.data(api.fileLetters, { id })).toEqual({ number: 2, letters: 2 });
      expect(await file(2)).toEqual([
        expect.stringContaining('携帯二様'),
        expect.stringContaining('南区2-2'),
      ]);
      expect(await file(1)).toEqual(first);
      expect(await books.admin.data(api.getRevision, { id })).toMatchObject({
        waiting: 0,
        notified: 0,
        files: [{ letters: 1 }, { letters: 2 }],
      });
    },
  );

  test('a proved address gets one mail in place of the SMS, if its owner can sign in to read the prices', async () => {
    const { books, company, apply, letters, rows } = await open();
    const online = await books.addStay({ A: RUNNING }, { paperless: true });
    await books.addStay({ A: RUNNING }, { paperless: true, contractor_user_id: online.user_id });
    const landline = await books.addStay({ A: RUNNING }, { paperless: true });
    await company.addAccount(Role.Contractor, { person_id: online.user_id });
    for (const { user_id: person_id } of [online, landline])
      await company.insert('mail_addresses', {
        person_id,
        address: `${person_id}@example.test`,
        proved_at: new Date(0),
      });
    await server.db.updateTable('served_site').set({ sends_mail: true }).execute();

    expect((await letters(await apply())).map(({ state }) => state)).toEqual([
      'notified',
      'notified',
      'to_print',
    ]);
    const sent = await rows('outbox').execute();
    expect(sent).toMatchObject([{ channel: 'mail', recipient: `${online.user_id}@example.test` }]);
    expect(sent[0].subject + sent[0].body).not.toMatch(/さくら中央|佐藤|円/);
  });

  test('a price that is corrected or withdrawn is no longer announced, and a whole revision can be taken back', async () => {
    const { books, menus, apply, newPrices, familyOf, rows } = await open();
    const family = await familyOf(await books.addStay({ A: RUNNING, W: RUNNING }));
    const told = async () =>
      (await family.data(getPriceNotices))[0].facilities[0].lines.map(({ stands }) => stands);
    const id = await apply({ menu_ids: [menus.A, menus.W] });
    const withdraw = async (revision = id) =>
      (await books.admin.send(api.withdrawRevision, { id: revision, reason: '誤り' })).status;
    const [price] = await newPrices();
    await books.admin.call(correctPrice, { ...price, unit_price: 580 });
    expect(await told()).toEqual([false, true]);

    expect([await withdraw(), await withdraw()]).toEqual([200, 409]);
    expect(await newPrices()).toMatchObject([{ unit_price: 580 }]);
    expect(await told()).toEqual([false, false]);
    expect((await books.admin.send(api.fileLetters, { id })).status).toBe(409);

    const orphaned = await apply({ menu_ids: [menus.B] });
    await books.admin.call(
      withdrawPrice,
      await rows('prices').where('menu_id', '=', menus.B).executeTakeFirst(),
    );
    expect(await withdraw(orphaned)).toBe(409);
    const billed = await apply({ menu_ids: [menus.L], valid_from: '2026-10-01' });
    await books.close('2026-10');
    expect(await withdraw(billed)).toBe(409);
  });
});
