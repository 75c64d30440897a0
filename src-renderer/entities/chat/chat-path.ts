import { pathTo } from '@shared/screens/screens';

/** What opens one thread. `type_from` says whom it is with. */
export type ChatAddress =
  | { thread: number }
  | { type_from: 'user' | 'contractor'; user_id?: number | null; contract_id: number | null }
  | {
      type_from: 'customer';
      customer_id?: number | null;
      ward_id?: number | null;
      contract_id?: number | null;
    };

export function chatPath(isPartner: boolean, address?: ChatAddress): string {
  return pathTo(isPartner ? 'customerchat' : 'companychat', address);
}
