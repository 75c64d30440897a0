import { logIn } from '@shared/api/office/access';
import { checkSavingCard, getOwnCard, startSavingCard } from '@shared/api/collection/saved-cards';
import { Role } from '@shared/enums/roles';

/** A family's account, with the way to sign in anew after the clock has moved. */
export async function familyOf(server, { company }, person_id) {
  const account = await company.addAccount(Role.Contractor, { person_id });
  async function signIn() {
    const client = server.visitor();
    await client.call(logIn, account.credentials);
    return client;
  }
  return { ...account, signIn };
}

/** Agrees, and gives the address of Stripe's page. */
export async function agreeToCard(client) {
  const { consent } = await client.data(getOwnCard);
  return (await client.data(startSavingCard, { consent, agreed: true })).url;
}

export async function saveCard(stripe, family, ...card) {
  const client = await family.signIn();
  stripe.save(await agreeToCard(client), ...card);
  await client.call(checkSavingCard);
  return stripe.cards.at(-1);
}
