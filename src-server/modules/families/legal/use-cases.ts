import { getLegalPages } from './read-legal';

export const legalUseCases = [getLegalPages];
