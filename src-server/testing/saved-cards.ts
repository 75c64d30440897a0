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

/** What the address that Stripe sends a visitor back to says. */
export const visitAt = (stripe, url) => ({
  visit: new URL(stripe.sessionAt(url).fields.success_url).searchParams.get('back'),
});

export async function saveCard(stripe, family, ...card) {
  const client = await family.signIn();
  const url = await agreeToCard(client);
  stripe.save(url, ...card);
  await client.call(checkSavingCard, visitAt(stripe, url));
  return stripe.cards.at(-1);
}
