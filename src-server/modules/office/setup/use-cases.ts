import { getSetup } from './get-setup';

export const setupUseCases = [getSetup];
