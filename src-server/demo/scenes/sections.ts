import { present } from '@shared/kit/collections';
import { DEMO_LOGINS } from '@shared/screens/demo-logins';
import type { Script } from '../stage';

const [SYSCON, ADMIN, CLERK, PARTNER_ADMIN, NURSE] = DEMO_LOGINS;

/** The facility's come first, so that its manager can open department 1. */
const MEMBERS = {
  医事課: PARTNER_ADMIN,
  看護部: NURSE,
  情報システム室: SYSCON,
  経理課: ADMIN,
  お客様センター: CLERK,
};

export const sections: Script = ({ db, companyId: company_id, on }) => [
  {
    on: on(-4, 3),
    async play() {
      for (const [name, { login }] of Object.entries(MEMBERS)) {
        const member = db.selectFrom('accounts').select('customer_id').where('login', '=', login);
        const section = await db
          .insertInto('sections')
          .values({ company_id, name, customer_id: member })
          .returning('id')
          .executeTakeFirst();
        await db
          .updateTable('accounts')
          .set({ section_id: present(section).id })
          .where('login', '=', login)
          .execute();
      }
    },
  },
];
