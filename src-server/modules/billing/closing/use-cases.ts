import { closeMonth } from './close-month';
import { getMonths } from './list-months';
import { previewClose } from './preview-close';
import { previewContracts } from './preview-contracts';
import { reissueInvoice } from '../invoices/reissue-invoice';

export const closingUseCases = [getMonths, previewClose, ...previewContracts, closeMonth, reissueInvoice];
