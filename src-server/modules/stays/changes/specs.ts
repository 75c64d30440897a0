import { groupBy } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { RETIRED } from '@server/core/master';
import { invalid } from '@server/core/refusal';
import { isAnyOf } from '@server/db/bulk';
import type { Detail } from '../stay/stay';

interface Spec {
  id: number;
  name: string;
  retired: boolean;
}

/** The specs of each menu's type, by menu. */
export async function loadSpecs(
  { db, companyId }: Pick<Context, 'db' | 'companyId'>,
  menuIds: readonly number[],
): Promise<ReadonlyMap<number, Spec[]>> {
  const specs = await db
    .selectFrom('menus')
    .innerJoin('specs', 'specs.type_id', 'menus.type_id')
    .select(['menus.id as menu_id', 'specs.id', 'specs.name', 'specs.retired'])
    .where('menus.company_id', '=', companyId)
    .where(isAnyOf('menus.id', menuIds))
    .orderBy('specs.position')
    .orderBy('specs.id')
    .execute();
  return groupBy(specs, ({ menu_id }) => menu_id);
}

/** A spec must be one of its menu's. One that the stay already has may since have been retired. */
export async function requireSpecs<Given extends Pick<Detail, 'menu_id' | 'spec_id'>>(
  ctx: Pick<Context, 'db' | 'companyId'>,
  had: readonly Pick<Detail, 'menu_id' | 'spec_id'>[],
  details: readonly Given[],
  fieldOf: (detail: Given) => string,
): Promise<void> {
  const added = details.filter(
    ({ menu_id, spec_id }) =>
      spec_id !== null && !had.some((old) => old.menu_id === menu_id && old.spec_id === spec_id),
  );
  if (added.length === 0) return;
  const specs = await loadSpecs(
    ctx,
    added.map(({ menu_id }) => menu_id),
  );
  for (const detail of added) {
    const spec = specs.get(detail.menu_id)?.find(({ id }) => id === detail.spec_id);
    if (!spec) throw invalid(fieldOf(detail), 'このメニューにはない規格です');
    if (spec.retired) throw invalid(fieldOf(detail), `「${spec.name}」は${RETIRED}`);
  }
}
