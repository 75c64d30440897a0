import { createContract } from './create-contract';
import { getOffer } from './get-offer';
import { makeChange, previewChange } from './make-change';
import { previewContract } from './price-arrival';

export const changesUseCases = [getOffer, previewContract, createContract, previewChange, makeChange];
