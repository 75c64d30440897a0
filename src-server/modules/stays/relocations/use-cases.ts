import { relocations } from './list-relocations';
import { previewRelocation, relocateUser } from './relocate-user';

export const relocationsUseCases = [previewRelocation, relocateUser, ...relocations];
