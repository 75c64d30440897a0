import { beforeAll, expect, test } from 'vitest';
import { getInvoice, getInvoicePdf, invoices, reissueInvoice } from '@shared/api/billing/invoices';
import { balances, getLedger, getUserAccounts, payments, reverseEntry } from '@shared/api/billing/ledger';
import { PaymentType } from '@shared/enums/billing';
import { describeOnBoth } from '@server/testing/databases';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

describeOnBoth('reading bills', (kind) => {
  const server = useTestServer({ kind });
  let books, sato, takahashi, suzuki, elsewhere;

  // October: 1 (K001, partly paid), 2 (consolidated), 3 (K002, void) and 4 (K002, paid). November: 5 (K001).
  beforeAll(async () => {
    books = await openBooks(server);
    elsewhere = await books.company.addFacility({ name: 'もみじ苑' });
    sato = await books.addStay({ A: ['2026-10-30', '2026-11-03'] });
    takahashi = await books.addStay(
      { A: ['2026-10-01', '2026-10-01'] },
      {
        name: '髙橋 次郎',
        kana: 'タカハシ ジロウ',
        customer_id: elsewhere.id,
        payment_type: PaymentType.store,
      },
    );
    suzuki = await books.addStay(
      { B: ['2026-10-01', '2026-10-02'] },
      { name: '鈴木 三郎', kana: 'スズキ サブロウ', payment_type: PaymentType.consolidated },
    );
    const october = await books.close('2026-10');
    await books.admin.call(reissueInvoice, { id: october[2].id, reason: '宛名' });
    await books.close('2026-11');
    await books.pay(sato, 400, { paid_on: '2026-11-20' });
    await books.pay(takahashi, 1000, { paid_on: '2026-11-10', method: PaymentType.cash });
    await books.admin.call(reverseEntry, {
      id: (await books.pay(sato, 9, { paid_on: '2026-12-01' })).id,
      reason: '誤り',
    });
  });

  const listed = async (list, filters, pick) => (await books.admin.data(list.page, filters)).map(pick);

  test('invoices are found by each filter', async () => {
    const numbers = (filters) => listed(invoices, { sort: 'number', ...filters }, ({ number }) => number);
    for (const [filters, expected] of [
      [{}, [1, 2, 3, 4, 5]],
      [{ month: '2026-11' }, [5]],
      [{ status: 'unpaid' }, [2, 5]],
      [{ status: 'partly_paid' }, [1]],
      [{ status: 'paid' }, [4]],
      [{ status: 'voided' }, [3]],
      [{ overdue: true }, [1, 2]],
      [{ customer_id: elsewhere.id }, [3, 4]],
      [{ payment_type: PaymentType.consolidated }, [2]],
      [{ user_id: suzuki.user_id }, [2]],
      [{ payer_id: sato.payer_id }, [1, 5]],
      [{ q: '０００００００５' }, [5]],
      [{ q: 'k001' }, [1, 5]],
      [{ q: '高橋' }, [3, 4]],
      [{ q: 'すずき' }, [2]],
      [{ q: 'さくら' }, [2]],
      [{ q: '99999999999' }, []],
      [{ sort: '-total', month: '2026-10' }, [1, 2, 4, 3]],
    ])
      expect(await numbers(filters), JSON.stringify(filters)).toEqual(expected);
    expect(String(await books.admin.call(invoices.csv, { status: 'partly_paid' }))).toContain(
      '00000001,2026-10,K001,佐藤 花子,さくら中央病院,佐藤 花子,銀行振込,2026-11-05,2026-11-30,1100,700,一部入金',
    );
  });

  test('balances come largest first, with what is overdue', async () => {
    const rows = (filters) =>
      listed(balances, filters, (row) => [row.contract_no, row.balance, row.overdue_amount]);
    expect(await rows({})).toEqual([
      ['K001', 2350, 700],
      [null, 770, 770],
      ['K002', -450, 0],
    ]);
    expect(await rows({ state: 'credit' })).toEqual([['K002', -450, 0]]);
    expect(await rows({ state: 'overdue', consolidated: true })).toEqual([[null, 770, 770]]);
    expect(await rows({ q: '鈴木', sort: 'contract_no' })).toEqual([['K003', 0, 0]]);
  });

  test('payments come newest first, and say if they were taken back', async () => {
    const rows = (filters) => listed(payments, filters, ({ amount, reversed }) => [amount, reversed]);
    expect(await rows({})).toEqual([
      [9, true],
      [400, false],
      [1000, false],
    ]);
    expect(await rows({ from: '2026-11-20', to: '2026-11-30' })).toEqual([[400, false]]);
    expect(await rows({ method: PaymentType.cash, customer_id: elsewhere.id })).toEqual([[1000, false]]);
    expect(await rows({ q: 'さとう', sort: '-amount' })).toEqual([
      [400, false],
      [9, true],
    ]);
  });

  test('a ledger runs by date, with its balance and what settled what', async () => {
    const { entries } = await books.admin.data(getLedger, { id: sato.payer_id });
    expect(entries).toMatchObject([
      {
        kind: 'invoice',
        balance: 1100,
        remaining: 700,
        settlements: [{ amount: 400, entry: { kind: 'payment' } }],
      },
      { kind: 'payment', balance: 700, settlements: [{ amount: 400, entry: { invoice: { number: 1 } } }] },
      { kind: 'payment', balance: 691, reversed: true, settlements: [] },
      { kind: 'invoice', balance: 2341, invoice: { number: 5, month: '2026-11' } },
      { kind: 'reversal', balance: 2350, reverses: { amount: -9 }, note: '誤り', settlements: [] },
    ]);
  });

  test("a user under 法人請求 leads to the facility's ledger", async () => {
    const [{ billed_to_id }] = (await books.admin.data(getUserAccounts, { id: suzuki.user_id })).accounts;
    expect((await books.admin.data(getLedger, { id: billed_to_id })).account).toMatchObject({
      contract_no: null,
      balance: 770,
    });
  });

  test("opening a person's bills is logged under that person", async () => {
    const [{ id }] = await books.admin.data(invoices.page, { payer_id: takahashi.payer_id });
    await books.admin.call(getUserAccounts, { id: takahashi.user_id });
    await books.admin.call(getLedger, { id: takahashi.payer_id });
    await books.admin.call(getInvoice, { id });
    await books.admin.call(getInvoicePdf, { id });
    const log = await server.db
      .selectFrom('audit_log')
      .select('action')
      .where('person_id', '=', takahashi.user_id)
      .orderBy('id')
      .execute();
    expect(log.slice(-4).map(({ action }) => action)).toEqual([
      'bills.accounts',
      'bills.ledger',
      'invoices.show',
      'invoices.pdf',
    ]);
  });
});
