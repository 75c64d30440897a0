import { afterAll, expect, it } from 'vitest';
import { agreePlan } from '@shared/api/collection/deferrals';
import { removeOwnCard } from '@shared/api/collection/saved-cards';
import { PaymentType } from '@shared/enums/billing';
import { splitIntoInstalments } from '@shared/rules/instalments';
import { familyOf, saveCard } from '@server/testing/saved-cards';
import { startStripe } from '@server/testing/stripe';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { setUpWaysToPay } from '@server/testing/ways-to-pay';

const [stripe, twilio] = [await startStripe(), await startTwilio()];
afterAll(() => [stripe, twilio].forEach((fake) => fake.stop()));
const server = useTestServer({ env: { ...stripe.env, ...twilio.env } });

it('does not divide a debt that a saved card is about to pay whole', async () => {
  stripe.now = server.app.clock;
  const books = await openBooks(server);
  await setUpWaysToPay(server, books.company);
  server.app.settings.stripe.companyId = books.company.id;
  const stay = await books.addStay({ A: ['2026-10-01', '2026-10-10'] }, { payment_type: PaymentType.card });
  const family = await familyOf(server, books, stay.user_id);
  await saveCard(stripe, family);
  await books.close('2026-10');
  await books.moveTo('2026-12-08');

  const instalments = splitIntoInstalments(5_500, 2, '2026-12-25');
  const agree = () => books.admin.send(agreePlan, { id: stay.payer_id, instalments });
  expect((await agree()).body.message).toContain('登録カード');
  await (await family.signIn()).call(removeOwnCard);
  expect((await agree()).status).toBe(200);
});
