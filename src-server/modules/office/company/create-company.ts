import { TaxCategory, type Rounding, type TaxBasis } from '@shared/enums/billing';
import type { Db } from '@server/db/schema';

export interface NewCompany {
  name: string;
  tax_basis: TaxBasis;
  rounding: Rounding;
  registration_number: string | null;
}

const DEFAULT_THRESHOLD_DAY = 5;

const USUAL_UNITS = ['日', '月', '枚', '袋', '個'];

/** Japan's consumption tax. The reduced rate began in October 2019; until then those goods were standard. */
const TAX_RATES = [
  { category: TaxCategory.exempt, valid_from: '1997-04-01', rate: 0 },
  { category: TaxCategory.standard, valid_from: '1997-04-01', rate: 5 },
  { category: TaxCategory.standard, valid_from: '2014-04-01', rate: 8 },
  { category: TaxCategory.standard, valid_from: '2019-10-01', rate: 10 },
  { category: TaxCategory.reduced, valid_from: '1997-04-01', rate: 5 },
  { category: TaxCategory.reduced, valid_from: '2014-04-01', rate: 8 },
];

export async function createCompany(db: Db, company: NewCompany): Promise<number> {
  const { id } = await db
    .insertInto('companies')
    .values({ name: company.name })
    .returning('id')
    .executeTakeFirstOrThrow();
  await db
    .insertInto('company_masters')
    .values({ ...company, company_id: id, threshold_day: DEFAULT_THRESHOLD_DAY, in_use: true })
    .execute();
  await db
    .insertInto('tax_rates')
    .values(TAX_RATES.map((rate) => ({ ...rate, company_id: id })))
    .execute();
  await db
    .insertInto('units')
    .values(USUAL_UNITS.map((name) => ({ name, company_id: id })))
    .execute();
  return id;
}
