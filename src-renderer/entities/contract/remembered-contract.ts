import { useEffect } from 'react';
import { useTrail } from '../../platform/remembered';

/** Names the contract that a screen is about, for the side menu and 戻る. Null is none; undefined is not yet known. */
export function useRememberContract(contractId: number | null | undefined): void {
  useEffect(() => {
    if (contractId !== undefined) useTrail.setState({ contractId });
  }, [contractId]);
}

export function useRememberedContractId(): number | null {
  return useTrail(({ contractId }) => contractId);
}
