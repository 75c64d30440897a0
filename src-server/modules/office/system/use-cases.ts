import { addCompany, renameCompany, setSystemStatus } from './change-company';
import { getCompany, listCompanies } from './read-companies';
import { switchCompany } from './switch-company';

export const systemUseCases = [
  ...listCompanies,
  getCompany,
  addCompany,
  renameCompany,
  setSystemStatus,
  switchCompany,
];
