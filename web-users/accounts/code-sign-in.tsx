import type { ReactElement } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { beginSession } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import type { AuthUser } from '@shared/api/office/access';
import { proveNumber, signInWithTicket, type ProvedNumber } from '@shared/api/families/accounts';
import { CodeForm } from '../ui/code-form';
import { FamilyPage } from '../ui/family-page';
import { ChooseAccount } from './choose-account';

/** A code works once, so what it proved is kept through a reload. */
const useProof = create(
  persist<{ token?: string; proof?: ProvedNumber }>(() => ({}), {
    name: 'hiyori.proof',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

interface CodeSignInProps {
  token: string;
  /** Where the number was typed. */
  restartAt: string;
  onSignedIn: () => void | Promise<void>;
}

/** From a code to a login. It asks more only if there is something to claim, or not exactly one account. */
export function CodeSignIn({ token, restartAt, onSignedIn }: CodeSignInProps): ReactElement {
  const kept = useProof();

  async function enter(user: AuthUser): Promise<void> {
    await beginSession(user);
    await onSignedIn();
    useProof.setState({}, true);
  }

  const form = useApiForm(proveNumber, {
    defaults: { token },
    unguarded: true,
    async onSaved({ data: proof }) {
      const [only, another] = proof.companies;
      if (only && !another && proof.birthdays === 0) {
        // If this fails, the choice below offers the same call again.
        const signedIn = await call(signInWithTicket, { ticket: proof.ticket, company_id: only.id }).catch(
          () => null,
        );
        if (signedIn) return enter(signedIn.data);
      }
      useProof.setState({ token, proof });
    },
  });

  if (kept.token === token && kept.proof)
    return <ChooseAccount proof={kept.proof} restartAt={restartAt} onSignedIn={enter} />;
  return (
    <FamilyPage>
      <CodeForm token={token} form={form} restartAt={restartAt} />
    </FamilyPage>
  );
}
