import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { present } from '@shared/kit/collections';
import { cardConsent } from '@shared/rules/card-terms';
import { chargeSavedCards } from '../../modules/collection/card/saved/charge-saved-cards';
import { SIMULATED_CARD } from '../../modules/collection/card/saved/own-card';
import type { Stay } from '../cast/types';
import type { Script, Stage } from '../stage';
import { addAccount } from './accounts';

export function savesCard({ on }: Stage, stay: Stay): boolean {
  const { payment_type, habit, details, reported_on, user, contractor = user } = stay;
  const isEarly = (reported_on ?? details[0].start_on) < on(-3, 1);
  return (
    payment_type === PaymentType.card && habit === 'prompt' && contractor.mobile !== undefined && isEarly
  );
}

/** Some families save a card before the first close, and are then told and charged each month. */
export const cards: Script = (stage) => {
  const { on, db, companyId: company_id } = stage;
  async function save(): Promise<void> {
    for (const stay of stage.stays.filter((each) => savesCard(stage, each))) {
      const { name, mobile } = stay.contractor ?? stay.user;
      const { contractor_user_id: person_id } = await stage.contractOf(stay);
      const { accountId } = await addAccount(stage, {
        role: Role.Contractor,
        login: present(mobile),
        name,
        person_id,
      });
      await db
        .insertInto('saved_cards')
        .values({
          ...SIMULATED_CARD,
          ...{ company_id, account_id: accountId, session_id: `demo_${accountId}`, first_number: 1 },
          status: 'active',
          consent: cardConsent(stage.operator.company.name),
          consented_at: new Date(`${stage.date}T09:30+09:00`),
        })
        .execute();
    }
  }
  const days = [-3, -2, -1].flatMap((month) => [on(month, 7), on(month, 16)]);
  return [
    { on: on(-3, 5), play: save },
    ...days.map((day) => ({ on: day, play: () => stage.runJob(chargeSavedCards) })),
  ];
};
