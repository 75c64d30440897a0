import { expect, it } from 'vitest';
import { previewTaxBasis } from '@shared/api/billing/charges';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

it('shows what the close would bill under the other tax basis', async () => {
  const books = await openBooks(server);
  await books.addStay({ A: ['2026-10-01', '2026-10-10'] });
  await books.addStay({ W: ['2026-10-31', '2026-11-02'] });
  const monthsUnder = async (tax_basis) => (await books.admin.data(previewTaxBasis, { tax_basis })).months;
  expect(await monthsUnder('inclusive')).toEqual([]);
  expect(await monthsUnder('exclusive')).toEqual([
    { month: '2026-10', contracts: 2, before: 5_630, after: 6_190 },
    { month: '2026-11', contracts: 1, before: 260, after: 280 },
  ]);

  await server.db
    .updateTable('company_masters')
    .set({ tax_basis: 'exclusive' })
    .where('company_id', '=', books.company.id)
    .execute();
  expect((await books.close('2026-10')).map(({ total }) => total)).toEqual([6_050, 140]);
});
