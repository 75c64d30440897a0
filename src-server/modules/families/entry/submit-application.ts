import * as api from '@shared/api/families/own-applications';
import { pick, present } from '@shared/kit/collections';
import { BillRecipient } from '@shared/enums/contracts';
import type { Relationship } from '@shared/enums/people';
import { IDENTITY, namesOf } from '@shared/rules/person-identity';
import type { Context } from '@server/core/context';
import { find, findToChange } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { ContractId, CustomerId, PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { holdNumber } from '@server/modules/office/access/family-login';
import { addContract } from '@server/modules/stays/contracts/create-contract';
import { accountOf, asApplicant } from './applicant';
import { currentEntry, lapsed, saveEntry, type Entry } from './entries';
import { admissionOf, customerOf, requireStillOpen } from './obstacles';
import { requireNoOtherStay } from './other-stay';
import { partiesOf } from './parties';
import { digestOf, applicationQuote, recordConsent, requireAsShown, requireSameParties } from './quote';
import { choicesIn, personOf } from './read-entry';
import { mandateOf, requireAllowed, rewriteApplication } from './rewrite-application';
import { amendPerson } from './settle-user';

/** A finished entry keeps nothing of its people, and acts for nobody. */
const SPENT = {
  link_id: null,
  draft: null,
  draft_id: null,
  mobile: null,
  proved: false,
  account_id: null,
  user_id: null,
  relationship: null,
  ward_id: null,
  room: null,
};

export const submitApplication = implement(api.submitApplication, async (outer, input) => {
  const entry = await currentEntry(outer, true);
  if (!entry) throw lapsed();
  const sent_digest = digestOf(input);
  if (entry.contract_id !== null) {
    if (entry.sent_digest !== sent_digest)
      throw conflict(
        '別の画面で、先にほかの内容のお申込みを承りました。いま送信された内容は、承っておりません。',
      );
    const visitor = asApplicant(outer, entry.company_id);
    visitor.audit({ subject: { table: 'contracts', id: entry.contract_id }, reason: '再送（登録済み）' });
    return { data: await find(visitor, 'contracts', entry.contract_id) };
  }
  await requireStillOpen(outer, entry);
  const parties = await partiesOf(outer, entry);
  if (!parties || entry.customer_id === null)
    throw conflict(
      'お申込みは、まだ承っておりません。携帯番号の確認と、ご契約者の入力を先に済ませてください。',
    );
  const account = await accountOf(outer, entry.account_id);

  const ctx = asApplicant(outer, entry.company_id, account);
  await holdNumber(ctx.db, account.login);
  const customer = await customerOf(ctx, entry.customer_id);
  const admission = entry.link_id === null ? undefined : await holdAdmission(ctx, entry);
  const { ward_id, room } = admission ? await choicesIn(ctx, admission) : input;
  const quote = await applicationQuote(ctx, customer, input);
  requireSameParties(customer.id, parties, input);
  await requireAllowed(ctx, customer, input, admission);
  requireAsShown(quote, input);

  const signed = {
    user_id: admission?.user_id ?? present(entry.user_id),
    relationship: present(entry.relationship),
  };
  const { id, contract_no } = admission
    ? await completeAdmission(ctx, entry, admission, { ...input, ward_id, room })
    : await applyAnew(ctx, { ...signed, customer_id: customer.id }, input);
  await recordConsent(ctx, { ...signed, id }, account, quote);
  await ctx.db
    .deleteFrom('added_users')
    .where('person_id', '=', signed.user_id)
    .where('account_id', '=', account.id)
    .execute();
  await saveEntry(ctx, entry, { ...SPENT, contract_id: id, sent_digest });
  return { data: { id, contract_no } };
});

async function applyAnew(
  ctx: Context,
  parties: { customer_id: CustomerId; user_id: PersonId; relationship: Relationship },
  choices: api.Choices,
): Promise<{ id: ContractId; contract_no: string }> {
  await requireNoOtherStay(ctx, parties, choices.start_on);
  return addContract(ctx, {
    ...choices,
    ...parties,
    mandate: mandateOf(choices),
    contractor_user_id: ctx.actor.personId,
    bill_recipient: BillRecipient.contractor,
    ...{ recipient_name: null, recipient_postal_code: null, recipient_address: null },
    ...{ user: null, contractor: null, end_on: null, note: null, reason: null },
  });
}

/** Read again once it is held, since staff may be naming a contractor at this moment. */
async function holdAdmission(ctx: Context, entry: Entry): Promise<Row<'contracts'>> {
  await findToChange(ctx, 'contracts', (await admissionOf(ctx, entry)).id, null);
  return admissionOf(ctx, entry);
}

async function completeAdmission(
  ctx: Context,
  entry: Entry,
  admission: Row<'contracts'>,
  choices: api.Choices,
): Promise<Row<'contracts'>> {
  const draft = present(entry.draft);
  const user = await personOf(ctx, admission.user_id);
  // With a birthday, the record is more than a name taken down by ear, and stands.
  if (user.birthday === null)
    await amendPerson(
      ctx,
      user.id,
      pick(draft, ['name', 'kana', ...namesOf(IDENTITY).filter((name) => user[name] === null)]),
    );
  await rewriteApplication(ctx, admission, choices, present(entry.relationship));
  await ctx.db
    .updateTable('entry_links')
    .set({ expires_at: ctx.now })
    .where('id', '=', entry.link_id)
    .execute();
  return admission;
}
