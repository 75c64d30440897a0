import { getCalendar } from './get-calendar';
import { getUserCharges } from './get-user-charges';

export const chargesUseCases = [getCalendar, getUserCharges];
