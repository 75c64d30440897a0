import { getLoggedActions, getLoggedPerson, listActionLog } from './read-log';

export const actionLogUseCases = [...listActionLog, getLoggedActions, getLoggedPerson];
