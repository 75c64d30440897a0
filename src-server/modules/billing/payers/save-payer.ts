import * as api from '@shared/api/billing/payers';
import { BillRecipient } from '@shared/enums/contracts';
import { PayerKind, PayerType } from '@shared/enums/payers';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { NewRow, Row } from '@server/db/schema';
import type { PayerId, PersonId } from '@server/db/known';
import { conflict, invalid } from '@server/core/refusal';
import { differences, findPicked, findToChange, saveChanges } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { personKeys } from '@server/core/person-keys';
import { replaceMandate } from '@server/modules/stays/contracts/set-billing';
import { requirePaperForSlips } from '@server/modules/stays/contracts/update-billing';
import { takeCodes } from '@server/modules/office/company/counters';
import { taken } from '@server/core/master';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';

const constraints = { payers_one_per_code: taken('code', 'コード') };

export const createPayer = implement(
  api.createPayer,
  async (ctx, fields) => ({ data: { id: await addNamedPayer(ctx, fields) } }),
  { constraints },
);

export const updatePayer = implement(
  api.updatePayer,
  async (ctx, { id, version, is_same_party, ...fields }) => {
    const payer = await findToChange(ctx, 'payers', id, version);
    const person_id = await readerFor(ctx, fields, payer);
    requireNamed(payer);
    if (person_id !== null && person_id !== payer.person_id && !is_same_party)
      await requireNothingToShow(ctx, payer.id);
    const values = { ...payerColumnsOf(fields), code: fields.code ?? payer.code, person_id };
    await saveChanges(ctx, 'payers', payer.id, values);
    const { name_key, kana_key, ...shown } = values;
    const changed = differences(payer, shown);
    const lostPerson = payer.person_id !== null && person_id !== payer.person_id;
    const mandate = await replaceMandate(
      ctx,
      payer.id,
      lostPerson ? await unlessOnFile(ctx, payer.id, fields.mandate) : fields.mandate,
    );
    ctx.audit({
      subject: { table: 'payers', id },
      before: { ...changed.before, ...mandate.before },
      after: { ...changed.after, ...mandate.after },
    });
    return { data: { id } };
  },
  { constraints },
);

export const retirePayer = implement(api.retirePayer, async (ctx, { id, version, retired }) => {
  const payer = await findToChange(ctx, 'payers', id, version);
  requireNamed(payer);
  return change(ctx, payer, { retired });
});

export const setDueRule = implement(api.setDueRule, async (ctx, { id, version, ...rule }) =>
  change(ctx, await findToChange(ctx, 'payers', id, version), rule),
);

async function change(
  ctx: Context,
  payer: Row<'payers'>,
  values: Partial<Pick<Row<'payers'>, 'retired' | 'due_months' | 'due_day'>>,
): Promise<{ data: { id: PayerId } }> {
  const { id } = payer;
  await saveChanges(ctx, 'payers', id, values);
  ctx.audit({ subject: { table: 'payers', id }, ...differences(payer, values) });
  return { data: { id } };
}

function requireNamed({ kind }: Row<'payers'>): void {
  if (kind !== PayerKind.named) throw conflict('この請求先は、契約か法人の画面で変更します。');
}

/** A payer is one party for good. Handed to a brother, it would show him all that was billed to his sister. */
async function requireNothingToShow({ db, companyId }: Context, payerId: PayerId): Promise<void> {
  const entry = await db
    .selectFrom('ledger_entries')
    .select('id')
    .where('company_id', '=', companyId)
    .where('payer_id', '=', payerId)
    .limit(1)
    .executeTakeFirst();
  if (entry)
    throw invalid(
      'is_same_party',
      'これまでの請求書と入金も、この方のマイページに表示されます。支払う方が替わるときは、新しい請求先を登録してください',
    );
}

/** The account on file may be that of the person who goes, and a form sends it back untouched. */
async function unlessOnFile(
  { db }: Context,
  payerId: PayerId,
  given: api.NamedPayerFields['mandate'],
): Promise<api.NamedPayerFields['mandate']> {
  const stored = await mandateOfPayer(db, payerId);
  const numbers = ['bank_code', 'branch_code', 'account_number'] as const;
  return numbers.every((name) => given?.[name] === stored?.[name]) ? null : given;
}

export async function addNamedPayer(ctx: Context, fields: api.NamedPayerFields): Promise<PayerId> {
  const values = {
    ...payerColumnsOf(fields),
    person_id: await readerFor(ctx, fields, null),
    code: fields.code ?? present((await takeCodes(ctx, 'payers', 1))[0]),
  };
  const { id } = await ctx.db
    .insertInto('payers')
    .values({ ...values, company_id: ctx.companyId, bill_recipient: BillRecipient.other })
    .returning('id')
    .executeTakeFirstOrThrow();
  const mandate = await replaceMandate(ctx, id, fields.mandate);
  const { name_key, kana_key, ...shown } = values;
  ctx.audit({ subject: { table: 'payers', id }, after: { ...shown, ...mandate.after } });
  return id;
}

function payerColumnsOf({
  name,
  postal_code,
  address,
  code,
  mandate,
  person_id,
  ...same
}: api.NamedPayerFields): Omit<NewRow<'payers'>, 'company_id'> {
  requirePaperForSlips(same.payment_type, same.paperless);
  return {
    ...same,
    ...personKeys({ name, kana: same.kana }),
    recipient_name: name,
    recipient_postal_code: postal_code,
    recipient_address: address,
  };
}

async function readerFor(
  ctx: Context,
  { person_id, payer_type, paperless }: api.NamedPayerFields,
  stored: Row<'payers'> | null,
): Promise<PersonId | null> {
  const isMailed = stored?.person_id === null && stored.paperless;
  if (person_id === null && paperless && !isMailed)
    throw invalid('paperless', '郵送を止めるには、マイページを使う方を選択してください');
  if (person_id === null) return null;
  if (payer_type === PayerType.welfareOffice)
    throw invalid('person_id', '福祉事務所あての請求書は、マイページに表示できません');
  const { id, died_on } = await findPicked(ctx, 'people', person_id, 'person_id');
  if (died_on !== null && id !== stored?.person_id)
    throw invalid('person_id', '亡くなった方は選択できません');
  return id;
}
