// Finding a thread by whom it is with and what it is about. A new one is in no list until it has a message.
import * as api from '@shared/api/messages/chat';
import { present } from '@shared/kit/collections';
import { ChatSide, ThreadKind } from '@shared/enums/chat';
import { CanChat } from '@shared/enums/office';
import { isPartner } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict, invalid, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { ContractId, PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { auditThread, type ThreadRow } from './threads';

type Address = Pick<ThreadRow, 'kind' | 'customer_id' | 'person_id' | 'contract_id' | 'ward_id'>;

async function open(ctx: Context, address: Address): Promise<{ data: { id: number } }> {
  const { db } = ctx;
  // Both sides may open it at once, so they take turns on the row of its person or facility.
  const [table, ownerId] =
    address.person_id === null
      ? (['customers', address.customer_id] as const)
      : (['people', address.person_id] as const);
  await db.selectFrom(table).select('id').where('id', '=', ownerId).forNoKeyUpdate().execute();

  const thread =
    (await db
      .selectFrom('chat_threads')
      .selectAll()
      .where((eb) => eb.and(address))
      .orderBy('last_message_id', (order) => order.desc().nullsLast())
      .executeTakeFirst()) ??
    (await db
      .insertInto('chat_threads')
      .values({ company_id: ctx.companyId, ...address })
      .returningAll()
      .executeTakeFirstOrThrow());
  await auditThread(ctx, thread);
  return { data: { id: thread.id } };
}

function officeAndFamily(person_id: PersonId, contract_id: ContractId | null): Address {
  return { kind: ThreadKind.officeFamily, person_id, contract_id, customer_id: null, ward_id: null };
}

/** A facility talks to the contractor alone: it does not know whom they have invited. */
async function facilityAndFamily(
  ctx: Context,
  contract: Row<'contracts'>,
  personId: PersonId,
): Promise<Address> {
  const { id: contract_id, customer_id, contractor_user_id } = contract;
  const { can_chat } = await ctx.db
    .selectFrom('customers')
    .select('can_chat')
    .where('id', '=', customer_id)
    .executeTakeFirstOrThrow();
  if (can_chat !== CanChat.enabled)
    throw conflict('この病院・施設は、ご家族とのチャットを利用していません。');
  if (personId !== contractor_user_id) throw conflict('病院・施設とチャットできるのは、ご契約者だけです。');
  return { kind: ThreadKind.facilityFamily, person_id: personId, contract_id, customer_id, ward_id: null };
}

async function hasPartIn({ db }: Context, contract: Row<'contracts'>, person_id: PersonId): Promise<boolean> {
  if ([contract.user_id, contract.contractor_user_id].includes(person_id)) return true;
  const both = { contract_id: contract.id, person_id };
  const found = await db
    .selectFrom('relatives')
    .select('id')
    .where((eb) => eb.and(both))
    .unionAll(
      db
        .selectFrom('chat_threads')
        .select('id')
        .where((eb) => eb.and(both)),
    )
    .execute();
  return found.length > 0;
}

export const openFamilyThread = implement(api.openFamilyThread, async (ctx, { person_id, contract_id }) => {
  const contract = contract_id === null ? null : await find(ctx, 'contracts', contract_id);
  const personId =
    person_id === null ? contract?.contractor_user_id : (await find(ctx, 'people', person_id)).id;
  if (personId === null) throw conflict('契約者が未定のため、チャットの相手がいません。');
  if (personId === undefined || (!contract && isPartner(ctx.actor)))
    throw invalid('contract_id', '契約を選択してください');

  if (contract && isPartner(ctx.actor)) return open(ctx, await facilityAndFamily(ctx, contract, personId));
  if (contract && !(await hasPartIn(ctx, contract, personId))) throw notFound();
  return open(ctx, officeAndFamily(personId, contract?.id ?? null));
});

export const openOwnThread = implement(api.openOwnThread, async (ctx, { with: other, contract_id }) => {
  const personId = present(ctx.actor.personId);
  const contract = contract_id === null ? null : await find(ctx, 'contracts', contract_id);
  if (other === ChatSide.office) return open(ctx, officeAndFamily(personId, contract?.id ?? null));
  if (!contract) throw invalid('contract_id', 'ご契約を選択してください');
  return open(ctx, await facilityAndFamily(ctx, contract, personId));
});

export const openFacilityThread = implement(api.openFacilityThread, async (ctx, given) => {
  const { customerId, wardIds } = ctx.actor;
  const customer = given.customer_id === null ? null : await find(ctx, 'customers', given.customer_id);
  const ward = given.ward_id === null ? null : await find(ctx, 'wards', given.ward_id);
  const contract = given.contract_id === null ? null : await find(ctx, 'contracts', given.contract_id);
  const customer_id = contract?.customer_id ?? ward?.customer_id ?? customer?.id ?? customerId;
  if (customer_id === null) throw invalid('customer_id', '法人を選択してください');
  if (!contract && wardIds.length > 0 && !wardIds.includes(ward?.id ?? 0))
    throw invalid('ward_id', '担当の病棟を選択してください');

  return open(ctx, {
    kind: ThreadKind.officeFacility,
    customer_id,
    person_id: null,
    contract_id: contract?.id ?? null,
    ward_id: contract ? null : given.ward_id,
  });
});

export const getChatPlaces = implement(api.getChatPlaces, async (ctx, { customer_id: asked }) => {
  const { wardIds } = ctx.actor;
  const { id: customer_id, can_chat } = await find(ctx, 'customers', asked);
  const wards = await ctx
    .from('wards')
    .select(['id', 'name'])
    .where((eb) => eb.and({ customer_id, retired: false }))
    .$if(wardIds.length > 0, (query) => query.where('id', 'in', wardIds))
    .orderBy('id')
    .execute();
  return { data: { whole: wardIds.length === 0, wards, with_families: can_chat === CanChat.enabled } };
});
