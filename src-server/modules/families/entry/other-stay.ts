import { present } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { ContractId, CustomerId, PersonId } from '@server/db/known';
import type { Db } from '@server/db/schema';

interface Applied {
  id?: ContractId;
  user_id: PersonId;
  customer_id: CustomerId;
}

/** Another tab or phone has an entry of its own, so the stay itself is looked for. */
export async function otherStayNo(
  db: Db,
  signerId: PersonId,
  { id, user_id, customer_id }: Applied,
  from: IsoDate,
): Promise<string | null> {
  const other = await db
    .selectFrom('contracts')
    .select('contract_no')
    .where((eb) => eb.and({ contractor_user_id: signerId, user_id, customer_id }))
    .where('id', 'is distinct from', id ?? null)
    .where('process_status', '<>', ProcessStatus.cancelled)
    .where((eb) => eb('end_on', 'is', null).or('end_on', '>=', from))
    .executeTakeFirst();
  return other?.contract_no ?? null;
}

export async function requireNoOtherStay(
  { db, actor }: Context,
  stay: Applied,
  from: IsoDate,
): Promise<void> {
  const number = await otherStayNo(db, present(actor.personId), stay, from);
  if (number !== null)
    throw invalid(
      'user_id',
      `この方のお申込み（番号 ${number}）は、すでに承っております。内容の確認や変更は、マイページかお電話でお願いいたします`,
    );
}
