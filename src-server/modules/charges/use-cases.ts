import { getCalendar } from './get-calendar';

export const chargesUseCases = [getCalendar];
