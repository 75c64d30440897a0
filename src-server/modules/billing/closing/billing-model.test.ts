// Random histories go through the real API and database. A model that knows nothing of notes, lines or
// batches then recomputes every closed month day by day, and each close must bill exactly the difference.
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { createContract, getContract, updateBilling } from '@shared/api/stays/contracts';
import { addDays } from '@shared/japanese/calendar';
import { naiveBilling } from '@server/testing/naive-billing';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const MONTHS = ['2026-07', '2026-08', '2026-09', '2026-10'];
const SETTINGS = ['inclusive', 'exclusive'].flatMap((tax_basis) =>
  ['down', 'half-up', 'up'].map((rounding) => ({ tax_basis, rounding })),
);
const ACTIONS = [
  'admit',
  'admit',
  'plan',
  'option',
  'absence',
  'exclude',
  'unexclude',
  'handOut',
  'end',
  'end',
  'resume',
  'cancel',
  'accept',
  'payer',
  'price',
  'rate',
];

const step = fc.record({
  action: fc.constantFrom(...ACTIONS),
  pick: fc.noBias(fc.nat(9999)),
  day: fc.noBias(fc.nat(9999)),
  length: fc.noBias(fc.nat(40)),
});
const history = fc.tuple(...MONTHS.map(() => fc.array(step, { minLength: 12, maxLength: 20 })));

const server = useTestServer();

it.each(SETTINGS)(
  'bills random histories as the day-by-day model does: $tax_basis, $rounding',
  async (setting) => {
    const seen = { invoices: 0, adjustments: 0, creditNotes: 0 };
    await fc.assert(
      fc.asyncProperty(history, async (months) => {
        const books = await openBooks(server, setting);
        const closeModel = naiveBilling(server.db, books.company.id, setting);
        const contracts = [];

        for (const [index, month] of MONTHS.entries()) {
          // Any day from before the first close to just after this month, so most entries are late.
          const dateOf = (day) => addDays('2026-06-20', day % (46 + 31 * index));
          for (const each of months[index])
            await perform(books, contracts, { ...each, date: dateOf(each.day) });

          const expected = await closeModel(month);
          const invoices = await books.close(month);
          const lines = await linesOf(books.company.id, month);
          const actual = invoices.map(({ id, contract_no, customer_code, taxes, total }) => [
            contract_no ?? `@${customer_code}`,
            {
              amounts: Object.fromEntries(
                lines.filter((line) => line.id === id).map(({ key, amount }) => [key, amount]),
              ),
              taxes,
              total,
            },
          ]);
          expect(Object.fromEntries(actual)).toEqual(expected);
          expect(invoices).toHaveLength(Object.keys(expected).length);

          seen.invoices += invoices.length;
          seen.adjustments += lines.filter(({ key }) => !key.includes(month)).length;
          seen.creditNotes += invoices.filter(({ total }) => total < 0).length;
        }
        await books.expectSound();
      }),
      { seed: 2026 + SETTINGS.indexOf(setting), numRuns: 4, endOnFailure: true },
    );
    expect(Math.min(seen.invoices, seen.adjustments)).toBeGreaterThan(30);
    expect(seen.creditNotes).toBeGreaterThan(0);
  },
);

async function linesOf(companyId, month) {
  const { rows } = await sql`
    select invoices.id, concat_ws(' ', line.contract_no, line.month, menu_id, tax_rate) as key, sum(amount) amount
    from invoices join invoice_lines line on line.invoice_id = invoices.id
    where invoices.company_id = ${companyId} and invoices.month = ${month} group by 1, 2`.execute(server.db);
  return rows;
}

/** A change that the product refuses, such as an end before the start, simply does not happen. */
async function perform({ admin, company }, contracts, { action, pick, date, length }) {
  const { menus, facility } = company;
  const among = (items, spin = pick) => items[spin % items.length];
  const reason = '試験';

  if (action === 'admit' || contracts.length === 0) {
    const { id } = await admin.data(createContract, {
      customer_id: facility.id,
      user: { name: '利用者', kana: 'リヨウシャ' },
      relationship: 1,
      start_on: date,
      end_on: pick % 3 === 0 ? addDays(date, length) : null,
      plan_id: among([menus.A, menus.B]),
      options: [menus.W, menus.L]
        .filter((_, bit) => length & (1 << bit))
        .map((menu_id) => ({ menu_id, quantity: 1 + (pick % 2) })),
      payment_type: among([1, 6, 4, 6, 1]),
      reason,
    });
    return contracts.push(id);
  }
  if (action === 'price') {
    const price = {
      unit_price: 101 + (pick % 900),
      tax_category: among(['standard', 'reduced', 'exempt'], length),
    };
    return server.db
      .insertInto('prices')
      .values({
        company_id: company.id,
        customer_id: facility.id,
        menu_id: among(Object.values(menus)),
        valid_from: date,
        ...price,
      })
      .onConflict((row) => row.columns(['customer_id', 'menu_id', 'valid_from']).doUpdateSet(price))
      .execute();
  }
  if (action === 'rate') {
    const rate = { company_id: company.id, category: 'standard', valid_from: date, rate: among([10, 12]) };
    return server.db
      .insertInto('tax_rates')
      .values(rate)
      .onConflict((row) => row.doNothing())
      .execute();
  }

  const { id, version, exclusions, payment_type } = await admin.data(getContract, { id: among(contracts) });
  if (action === 'payer')
    return admin.call(updateBilling, { id, version, payment_type: payment_type === 6 ? 1 : 6 });
  const change = {
    plan: { kind: 'change_plan', start_on: date, menu_id: among([menus.A, menus.B], length) },
    option: { kind: 'add_detail', start_on: date, menu_id: among([menus.W, menus.L], length), quantity: 2 },
    absence: {
      kind: 'absence',
      departed_on: date,
      returned_on: length < 35 ? addDays(date, 1 + (length % 6)) : null,
    },
    exclude: { kind: 'exclude', start_on: date, end_on: addDays(date, length), reason: 2 },
    unexclude: { kind: 'cancel_exclusion', exclusion_id: among(exclusions, length)?.id },
    handOut: {
      kind: 'distribute',
      distributed_on: date,
      menu_id: among([menus.S, menus.A], length),
      quantity: 1 + (length % 3),
    },
    end: { kind: 'end', end_on: date, end_reason: 1 },
    resume: { kind: 'cancel_end' },
    cancel: { kind: 'cancel_contract' },
    accept: { kind: 'accept' },
  }[action];
  expect([200, 409, 422]).toContain((await admin.send(makeChange, { id, change, reason })).status);
}
