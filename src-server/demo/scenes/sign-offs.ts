import { monthOf } from '@shared/japanese/calendar';
import { getUsage } from '../../modules/stays/wards/get-usage';
import { signOff } from '../../modules/stays/wards/sign-off';
import type { Script } from '../stage';

/** Two facilities have signed for last month on paper. The visitor's own has yet to. */
export const signOffs: Script = (stage) => {
  const month = monthOf(stage.on(-1, 1));
  async function sign(code: string, signed_by: string): Promise<void> {
    const { id: customer_id } = await stage.db
      .selectFrom('customers')
      .select('id')
      .where('company_id', '=', stage.companyId)
      .where('code', '=', code)
      .executeTakeFirstOrThrow();
    const { to_sign } = (await stage.call(getUsage, { customer_id, month })).data;
    await stage.call(
      signOff,
      { customer_id, month, signed_by, fingerprint: to_sign?.fingerprint ?? '' },
      stage.clerk,
    );
  }
  return [
    { on: stage.today, play: () => sign('H003', '三浦 恵子') },
    { on: stage.today, play: () => sign('H004', '西田 浩') },
  ];
};
