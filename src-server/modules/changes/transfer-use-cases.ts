import { transfers } from './list-transfers';
import { previewTransfer, transferUser } from './transfer-user';

export const transferUseCases = [previewTransfer, transferUser, ...transfers];
