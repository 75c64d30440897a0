import { useLocation } from 'react-router-dom';
import { confirmContractEnds, confirmDetailEnds, contractEnds, detailEnds } from '@shared/api/stays/ends';
import { pathTo } from '@shared/screens/screens';

/** A whole contract and a single detail end alike, through different calls and screens. */
export const END_KINDS = {
  contract: {
    label: '契約の終了',
    list: contractEnds,
    confirm: confirmContractEnds,
    index: 'serviceEnd.contracts',
    edit: 'serviceEnd.contracts.edit',
  },
  detail: {
    label: '明細の終了',
    list: detailEnds,
    confirm: confirmDetailEnds,
    index: 'serviceEnd.contractDetails',
    edit: 'serviceEnd.contractDetails.edit',
  },
} as const;

export type EndKind = keyof typeof END_KINDS;

export function useEndKind(): EndKind {
  return useLocation().pathname.startsWith(pathTo(END_KINDS.detail.index)) ? 'detail' : 'contract';
}
