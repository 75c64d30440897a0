import { INVITATION_DAYS } from '@shared/api/families/accounts';
import { present } from '@shared/kit/collections';
import { addDays } from '@shared/japanese/calendar';
import type { Script } from '../stage';

/** The demo contractor has just invited his sister, who can take it up with their mother's birthday. */
export const relatives: Script = (stage) => [
  {
    on: stage.today,
    async play() {
      const { id, company_id, contractor_user_id } = await stage.contractOf(stage.stayOf('mother'));
      await stage.db
        .insertInto('relatives')
        .values({
          company_id,
          contract_id: id,
          invited_by: present(contractor_user_id),
          name: '高橋 恵子',
          mobile: '09000000002',
          expires_at: new Date(`${addDays(stage.today, INVITATION_DAYS)}T00:00+09:00`),
        })
        .execute();
    },
  },
];
