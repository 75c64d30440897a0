// Who a contract's user and contractor are, and what its rows say of them.
import { pick } from '@shared/kit/collections';
import { Relationship } from '@shared/enums/people';
import { searchKey } from '@shared/japanese/text';
import { CONTACT, type Details } from '@shared/rules/person-details';
import { IDENTITY, namesOf } from '@shared/rules/person-identity';
import type { PersonId } from '../../../db/known';
import type { Planned } from '../plan';
import type { Located, Report } from '../report';
import type { ContractRow } from './columns';
import type { StoredContract, StoredPerson } from './load-contracts';

/** What one contract says of one person. */
export interface Mention extends Located, Partial<Details> {
  /** Null for a new person, who is given one. */
  code: string | null;
  /** Whether the file gave the code, rather than the stored contract. */
  coded: boolean;
  name?: string;
  kana?: string | null;
  /** Set once the people are planned. */
  person?: Planned<PersonId>;
}

export interface Parties {
  user: Mention;
  /** The same object as `user` when they sign for themselves. Absent while a stored contract still has nobody. */
  contractor: Mention | undefined;
  relationship: Relationship | null | undefined;
}

const byRole = new WeakMap<Located['headings'], Record<Role, Located['headings']>>();
type Role = 'user' | 'contractor';

/** Where a row speaks of one of its people. The headings are made once for each sheet. */
function placeOf({ tally, line, has, headings, respelt }: ContractRow, role: Role): Located {
  const of = (each: Role): Located['headings'] => ({
    ...headings,
    ...Object.fromEntries(['code', 'name', 'kana'].map((key) => [key, headings[`${each}_${key}`] ?? ''])),
  });
  const both = byRole.get(headings) ?? { user: of('user'), contractor: of('contractor') };
  byRole.set(headings, both);
  const code = respelt?.[`${role}_code`];
  return { tally, line, has, headings: both[role], respelt: code ? { code } : undefined };
}

export const isSelf = (name: string): boolean =>
  /^(?:ご?本人|(?:ご?利用者|患者)様?(?:ご?本人)?)(?:[とに]同じ)?$/.test(name);

export function partiesOf(report: Report, row: ContractRow, stored: StoredContract | undefined): Parties {
  const contact = pick(row, namesOf(CONTACT));
  const identity = (
    code: string | null | undefined,
    own: StoredPerson | undefined,
  ): Pick<Mention, 'code' | 'coded'> => ({
    code: code ?? own?.code ?? null,
    coded: Boolean(code),
  });
  // Named fields first: in Node 20, objects that begin with a spread share no shape, and take far more memory.
  const user: Mention = {
    name: row.user_name,
    kana: row.user_kana,
    ...placeOf(row, 'user'),
    ...identity(row.user_code, stored?.user),
    ...pick(row, namesOf(IDENTITY)),
  };

  const other = stored?.contractor === stored?.user ? undefined : stored?.contractor;
  const leftAlone = stored !== undefined && row.contractor_name === undefined && !row.contractor_code;
  if (leftAlone && !stored.contractor) return { user, contractor: undefined, relationship: undefined };

  if (leftAlone ? !other : signsForSelf(row, user)) {
    if (row.relationship && row.relationship !== Relationship.self) {
      report.notice(row, 'relationship', '契約者氏名がないため、利用者本人を契約者とします');
    }
    if (!user.code && row.contractor_code) Object.assign(user, identity(row.contractor_code, undefined));
    return { user, contractor: Object.assign(user, contact), relationship: Relationship.self };
  }

  const contractor: Mention = {
    name: row.contractor_name ?? undefined,
    kana: row.contractor_kana,
    ...placeOf(row, 'contractor'),
    ...identity(row.contractor_code, other),
    ...contact,
  };
  if (row.relationship === Relationship.self) {
    report.error(row, 'relationship', '「本人」ですが、契約者が利用者と違います');
  }
  const samePerson = contractor.code === other?.code;
  return { user, contractor, relationship: samePerson ? row.relationship : (row.relationship ?? null) };
}

function signsForSelf(row: ContractRow, user: Mention): boolean {
  if (row.contractor_code && user.code) return row.contractor_code === user.code;
  if (!row.contractor_name) return !row.contractor_code;
  if (isSelf(row.contractor_name)) return true;
  const saysSelf = (row.relationship ?? Relationship.self) === Relationship.self;
  return saysSelf && searchKey(row.contractor_name) === searchKey(row.user_name);
}
