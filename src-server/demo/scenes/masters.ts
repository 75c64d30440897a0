import { DEMO_ENTRY_CODE } from '@shared/screens/demo-logins';
import { present } from '@shared/kit/collections';
import { MenuKind, PriceType, TaxCategory } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { takeNumbers } from '../../modules/office/company/counters';
import { updateIssuer } from '../../modules/office/company/update-issuer';
import { MENUS } from '../cast/operators';
import type { Facility } from '../cast/types';
import { importRows, type Rows } from '../import-rows';
import type { Script, Stage } from '../stage';
import { getDisclosure, saveDisclosure } from '../../modules/office/company/disclosure';

/** In place of the random ones, so that a poster printed from one demo works in the next. */
const DEMO_ENTRY_CODES: Record<string, string> = {
  H001: DEMO_ENTRY_CODE,
  H002: 'MPR693TWX4',
  H003: 'HFA476KNY3',
  H004: 'KMR739CEP6',
  H005: 'TWX347KNP6',
  Y001: 'YHA964FJT7',
};

/** The issuer, the facilities and their prices. */
export const masters: Script = (stage) => {
  const { on, operator } = stage;
  const { facilities } = operator;
  async function setUp(): Promise<void> {
    await stage.call(updateIssuer, operator.issuer);
    const { version } = (await stage.call(getDisclosure, {})).data;
    await stage.call(saveDisclosure, {
      version,
      representative: '見本 太郎',
      contact_email: 'info@example.com',
      phone_hours: '平日 9:00〜17:00',
    });
    for (const facility of facilities) await addFacility(stage, facility);
    await importRows(stage, { 単価: facilities.flatMap((each) => priceRows(each, each.prices, on(-12, 1))) });
    // The cast brings its own codes, so the next ones follow theirs.
    await takeNumbers(stage, 'contracts', stage.stays.length);
    await takeNumbers(stage, 'people', stage.people.length);
  }
  const raise = (): Promise<void> =>
    importRows(stage, {
      単価改定: facilities.flatMap((each) => priceRows(each, each.raised ?? {}, on(-2, 16))),
    });
  return [
    { on: on(-5, 28), play: setUp },
    { on: on(-3, 20), play: raise },
  ];
};

async function addFacility({ db, companyId: company_id }: Stage, facility: Facility): Promise<void> {
  const { relation, wards, prices, raised, crowd, ...customer } = facility;
  const dealer =
    relation &&
    (await db
      .insertInto('relations')
      .values({ ...relation, company_id })
      .returning('id')
      .executeTakeFirstOrThrow());
  const { id } = await db
    .insertInto('customers')
    .values({ ...customer, company_id, relation_id: dealer?.id })
    .returning('id')
    .executeTakeFirstOrThrow();
  await db
    .updateTable('entry_codes')
    .set({ code: present(DEMO_ENTRY_CODES[facility.code]) })
    .where('customer_id', '=', id)
    .execute();
  await db
    .insertInto('wards')
    .values(wards.map((name) => ({ company_id, customer_id: id, name })))
    .execute();
}

function priceRows(facility: Facility, prices: Facility['prices'], from: IsoDate): Rows {
  return MENUS.filter(({ code }) => code in prices).map((menu) => ({
    施設コード: facility.code,
    施設名: facility.name,
    サービス名: menu.service,
    メニューコード: menu.code,
    メニュー名: menu.name,
    区分: MenuKind.labelOf(menu.kind),
    料金種別: PriceType.labelOf(menu.price_type),
    単価: prices[menu.code],
    税区分: TaxCategory.labelOf(menu.tax_category),
    適用開始日: from,
  }));
}
