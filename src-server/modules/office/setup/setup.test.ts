import { afterAll, expect, it } from 'vitest';
import { getPaymentTypes, updateIssuer } from '@shared/api/office/company';
import { getPosterPdf } from '@shared/api/masters/price-lists';
import { getSetup } from '@shared/api/office/setup';
import { saveStoreSettings } from '@shared/api/collection/store';
import { PaymentType } from '@shared/enums/billing';
import { AGENT } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';

const twilio = await startTwilio();
afterAll(() => twilio.stop());
const server = useTestServer({ env: twilio.env });

it('calls the poster ready only while a family could apply from it', async () => {
  const { admin, company } = await openBooks(server);
  await admin.call(updateIssuer, { phone: '0312345678' });
  await admin.send(getPosterPdf, { id: company.facility.id });
  expect(await admin.data(getSetup)).toMatchObject({ done: { poster: true }, entry_obstacle: null });

  const { sms } = server.app.settings;
  server.app.settings.sms = null;
  expect(await admin.data(getSetup)).toMatchObject({
    done: { poster: false },
    entry_obstacle: expect.stringContaining('SMS'),
  });
  server.app.settings.sms = sms;

  await server.db
    .updateTable('customers')
    .set({ can_qr_entry: 0 })
    .where('id', '=', company.facility.id)
    .execute();
  expect((await admin.data(getSetup)).entry_obstacle).toContain('QR申込みを受け付ける法人がありません');
  await company.addFacility();
  expect(await admin.data(getSetup)).toMatchObject({ done: { poster: false }, entry_obstacle: null });
});

it('offers the ways to pay that are set up', async () => {
  const { store, transfer, cash, consolidated } = PaymentType;
  const { admin } = await openBooks(server);
  expect(await admin.data(getPaymentTypes)).toEqual([transfer, cash, consolidated]);
  await admin.call(saveStoreSettings, AGENT);
  expect(await admin.data(getPaymentTypes)).toEqual([store, cash, consolidated]);
  await admin.call(updateIssuer, { bank_account: 'ひより銀行 本店 普通 1234567' });
  expect(await admin.data(getPaymentTypes)).toEqual([store, transfer, cash, consolidated]);
});
