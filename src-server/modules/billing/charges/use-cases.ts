import { getCalendar } from './get-calendar';
import { getUserCharges } from './get-user-charges';
import { previewTaxBasis } from './preview-tax-basis';

export const chargesUseCases = [getCalendar, getUserCharges, previewTaxBasis];
