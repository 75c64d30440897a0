import * as api from '@shared/api/lookups';
import { banksMatching, branchesMatching } from '../../adapters/banks';
import { placesAt } from '../../adapters/postal-codes';
import { implement } from '../../core/use-case';

export const lookupsUseCases = [
  implement(api.findAddresses, (_, { postal_code }) => ({ data: placesAt(postal_code) })),
  implement(api.findBanks, async (_, { q, bank_code }) => ({
    data: await (bank_code === null ? banksMatching(q) : branchesMatching(bank_code, q)),
  })),
];
