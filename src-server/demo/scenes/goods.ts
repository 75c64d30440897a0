import type { Script } from '../stage';

const UNITS = { 日: ['A', 'B', 'C', 'D1', 'D2', 'W'], 月: ['L'], 足: ['S'], 個: ['E'] };

const TYPES = [
  { name: '寝巻（浴衣・甚平）', sizes: ['S', 'M', 'L', 'LL'], menus: ['A'] },
  { name: '日常着', sizes: ['M', 'L'], menus: ['C'] },
  { name: '紙おむつ（テープ式）', sizes: ['S', 'M', 'L'], menus: ['D1'] },
  { name: '紙おむつ（パンツ式）', sizes: ['M', 'L'], menus: ['D2'] },
  { name: '室内履き', sizes: ['22〜23.5cm', '24〜25.5cm', '26〜27.5cm'], menus: ['S'] },
];

/** The units, kinds and sizes of the menus, once the price list has made those. */
export const goods: Script = ({ db, on, companyId: company_id }) => {
  const add = async (table: 'units' | 'types', name: string): Promise<number> =>
    (
      await db
        .selectFrom(table)
        .select('id')
        .where((row) => row.and({ company_id, name }))
        .executeTakeFirst()
    )?.id ??
    (await db.insertInto(table).values({ company_id, name }).returning('id').executeTakeFirstOrThrow()).id;
  const describe = (codes: string[], values: { unit_id: number } | { type_id: number }): Promise<unknown> =>
    db
      .updateTable('menus')
      .set(values)
      .where('company_id', '=', company_id)
      .where('code', 'in', codes)
      .execute();

  async function play(): Promise<void> {
    for (const [name, codes] of Object.entries(UNITS))
      await describe(codes, { unit_id: await add('units', name) });
    for (const { name, sizes, menus } of TYPES) {
      const type_id = await add('types', name);
      await db
        .insertInto('specs')
        .values(sizes.map((size, index) => ({ company_id, type_id, name: size, position: index + 1 })))
        .execute();
      await describe(menus, { type_id });
    }
  }
  return [{ on: on(-5, 28), play }];
};
