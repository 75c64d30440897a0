import { doubtAboutDate } from '@shared/rules/far-dates';
import { firstDayOf, type IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { ContractId, InvoiceId } from '@server/db/known';

/** Money that is dated far back, or before there was anything to pay, would land in the wrong month's books. */
export async function askAboutDate(
  { db, today }: Context,
  date: IsoDate,
  payer: { contract_id: ContractId | null },
  invoiceId: InvoiceId | null = null,
): Promise<void> {
  const { month, start_on } = await db
    .selectNoFrom((eb) => [
      eb.selectFrom('invoices').select('month').where('id', '=', invoiceId).as('month'),
      eb.selectFrom('contracts').select('start_on').where('id', '=', payer.contract_id).as('start_on'),
    ])
    .executeTakeFirstOrThrow();
  const earliest =
    month !== null
      ? { on: firstDayOf(month), name: '請求の対象月の初日' }
      : start_on === null
        ? null
        : { on: start_on, name: '利用開始日' };
  const doubt = doubtAboutDate(date, today, earliest);
  if (doubt !== null) throw invalid('date_confirmed', doubt);
}
