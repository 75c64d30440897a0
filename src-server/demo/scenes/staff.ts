import { Role } from '@shared/enums/roles';
import type { NewRow } from '../../db/schema';
import { disableAccount, updateAccount } from '../../modules/office/access/accounts/change-account';
import { hashPassword, newToken } from '../../modules/office/access/secrets';
import { createApiToken } from '../../modules/office/access/tokens/manage-tokens';
import type { Script } from '../stage';

/** A clerk who was promoted and then left, an invitation that lapsed, and a token. Nobody knows their secrets. */
export const staff: Script = (stage) => {
  const add = (account: Omit<NewRow<'accounts'>, 'company_id'>): Promise<{ id: number }> =>
    stage.db
      .insertInto('accounts')
      .values({ ...account, company_id: stage.companyId })
      .returning('id')
      .executeTakeFirstOrThrow();
  const clerk = { name: '中島 亮', login: 'nakajima@example.test' };
  let id = 0;

  async function promote(): Promise<void> {
    ({ id } = await add({ ...clerk, role: Role.CompanyGu, password_hash: await hashPassword(newToken()) }));
    await stage.call(updateAccount, { ...clerk, id, version: 1, role: Role.CompanySu, ward_ids: [] });
  }

  async function inviteNurse(): Promise<void> {
    const { customer_id } = await stage.contractOf(stage.stayOf('mother'));
    await add({ name: '長谷川 直子', login: 'hasegawa@example.test', role: Role.CustomerGu, customer_id });
  }

  return [
    { on: stage.on(-3, 1), play: promote },
    { on: stage.on(-1, 10), play: () => stage.call(disableAccount, { id }) },
    { on: stage.on(-1, 12), play: inviteNurse },
    {
      on: stage.on(-1, 15),
      play: () => stage.call(createApiToken, { name: '会計ソフト連携', access: 'read', days: 365 }),
    },
  ];
};
