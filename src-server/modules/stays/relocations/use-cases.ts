import { transfers } from './list-relocations';
import { previewTransfer, transferUser } from './relocate-user';

export const transferUseCases = [previewTransfer, transferUser, ...transfers];
