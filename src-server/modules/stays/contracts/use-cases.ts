import { changeContractor } from './change-contractor';
import { getContract } from './get-contract';
import { contracts } from './list-contracts';
import { updateBilling } from './update-billing';

export const contractsUseCases = [...contracts, getContract, updateBilling, changeContractor];
