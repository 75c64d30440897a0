import * as api from '@shared/api/people/lookups';
import { banksMatching, branchesMatching } from '@server/adapters/banks';
import { placesAt } from '@server/adapters/postal-codes';
import { implement } from '@server/core/use-case';

export const lookupsUseCases = [
  implement(api.findAddresses, (_, { postal_code }) => ({ data: placesAt(postal_code) })),
  implement(api.findBanks, async (_, { q, bank_code }) => ({
    data: await (bank_code === null ? banksMatching(q) : branchesMatching(bank_code, q)),
  })),
];
