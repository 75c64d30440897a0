import { closeMonth } from './close-month';
import { getMonths } from './list-months';
import { previewClose } from './preview-close';
import { previewContracts } from './preview-contracts';

export const closingUseCases = [getMonths, previewClose, ...previewContracts, closeMonth];
