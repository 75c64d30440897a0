import { useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useUser } from '@renderer/entities/login/login';
import { ApiError } from '@renderer/platform/api-error';
import { useUrlParams } from '@renderer/ui/url-params';

export interface Place {
  customer_id: number;
  ward_id: number | null;
}

/** A tablet lives on one ward, so it opens where it was left. */
const useLastWard = create(
  persist<{ accountId: number | null; wardId: number | null }>(() => ({ accountId: null, wardId: null }), {
    name: 'hiyori.ward',
  }),
);

/** The remembered ward may since have been taken off the nurse's list. */
export function useForgetLostWard(error: unknown): void {
  useEffect(() => {
    if (error instanceof ApiError && error.status === 404) useLastWard.setState({ wardId: null });
  }, [error]);
}

/** The facility and ward in the address. Null until head office has picked a facility. */
export function usePlace(): Place | null {
  const { id: accountId, customer } = useUser();
  const [params] = useUrlParams();
  const last = useLastWard();
  const given = params.get('ward_id');
  const remembered = customer && last.accountId === accountId ? last.wardId : null;
  const ward_id = given === null ? remembered : Number(given) || null;
  const customer_id = customer?.id ?? Number(params.get('customer_id'));

  useEffect(() => {
    if (given !== null) useLastWard.setState({ accountId, wardId: Number(given) || null });
  }, [accountId, given]);
  return customer_id ? { customer_id, ward_id } : null;
}
