import { createContract } from './create-contract';
import { getOffer } from './get-offer';
import { makeChange, previewChange } from './make-change';

export const changesUseCases = [getOffer, createContract, previewChange, makeChange];
