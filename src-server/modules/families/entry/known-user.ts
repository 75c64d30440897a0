// Which of an account's people a typed user is, and whether what was typed may replace their record.
import type { UserPayload } from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';
import type { PublicContext } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { Row } from '@server/db/schema';
import { isKeptByOthers } from '@server/modules/people/persons/kept-by-others';
import { personKeys } from '@server/core/person-keys';
import { accountOf, usersOf, type Account } from './applicant';
import type { Entry } from './entries';
import { personOf } from './read-entry';

type Person = Row<'people'>;

/** Whether the name, the reading and the birthday are as on record. What a record lacks cannot differ. */
function agreement(person: Person, draft: UserPayload): Record<'name' | 'kana' | 'birthday', boolean> {
  const { name_key, kana_key } = personKeys(draft);
  return {
    name: person.name_key === name_key,
    kana: person.kana_key === kana_key,
    birthday: (person.birthday ?? draft.birthday) === draft.birthday,
  };
}

/** Going back to the entry's own user corrects them, unless nothing of them is left. */
export function whoIsMeant(
  known: readonly Person[],
  entry: Entry,
  account: Account | undefined,
  draft: UserPayload,
): Person | undefined {
  const same = known.find((person) => {
    const { name, kana, birthday } = agreement(person, draft);
    return (name || kana) && birthday;
  });
  const current = known.find(({ id }) => id === entry.user_id);
  if (same ?? !current) return same;
  if (current.id === account?.person_id && draft.relationship !== Relationship.self) return undefined;
  const { name, kana } = agreement(current, draft);
  return name || kana || current.birthday === draft.birthday ? current : undefined;
}

const BY_PHONE = 'ご登録の内容と異なります。この方のご登録の訂正は、お電話で承ります';

/** A correction that could not be kept is refused, and never dropped. */
export async function requireCorrectable(
  ctx: PublicContext,
  entry: Entry,
  draft: UserPayload,
): Promise<void> {
  if (entry.user_id === null) return;
  if (entry.link_id !== null) {
    // With a birthday, the ward's record is more than a name taken down by ear, and stands.
    const admitted = await personOf(ctx, entry.user_id);
    if (admitted.birthday !== null && !agreement(admitted, draft).name) throw invalid('name', BY_PHONE);
    return;
  }
  if (entry.account_id === null || entry.mobile !== draft.mobile) return;
  const account = await accountOf(ctx, entry.account_id);
  const person = whoIsMeant(await usersOf(ctx, account), entry, account, draft);
  if (!person || !(await isKeptByOthers(ctx.db, person.id, account.person_id))) return;
  const agrees = agreement(person, draft);
  const changed = (['name', 'kana', 'birthday'] as const).find(
    (field) => !agrees[field] && person[field] !== null,
  );
  if (changed) throw invalid(changed, BY_PHONE);
}
