import { CHANGE_RULES, REWRITE_REFUSED } from '@shared/api/stays/changes';
import { changeContractor, type Contract } from '@shared/api/stays/contracts';
import { ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { allows, type Role } from '@shared/enums/roles';

/** What the contract side menu edits. The contract page opens the one that `?edit=` names. */
export type EditTarget = 'user' | 'contractor' | 'contractEdit' | 'contractCreate' | 'changeContractor';

const KEPT_BY_OWNER = 'マイページをお使いの方の情報は、ご本人か本社が変更します';
const NOT_FOR_ROLE = 'この操作を行う権限がありません';

/** Why a target cannot be edited now, or false if it can. */
export function whyUnavailable(target: EditTarget, contract: Contract, role: Role): string | false {
  switch (target) {
    case 'user':
      return !contract.can_edit_user && KEPT_BY_OWNER;
    case 'contractor':
      if (contract.contractor === null) return '契約者が決まっていません';
      if (contract.contractor_user_id === contract.user_id) return '契約者は利用者本人です';
      return !contract.can_edit_contractor && KEPT_BY_OWNER;
    case 'contractEdit':
      if (
        contract.service_state === ServiceState.running ||
        contract.process_status !== ProcessStatus.accepted
      )
        return REWRITE_REFUSED;
      return !allows(CHANGE_RULES.rewrite.who, role) && NOT_FOR_ROLE;
    case 'contractCreate':
      return false;
    case 'changeContractor':
      return !allows(changeContractor.who, role) && NOT_FOR_ROLE;
  }
}
