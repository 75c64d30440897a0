import {
  getCommissionPdf,
  getFacilityInvoicePdf,
  listCommissionStatements,
  listFacilityInvoices,
} from './statements';

export const statementsUseCases = [
  ...listCommissionStatements,
  getCommissionPdf,
  ...listFacilityInvoices,
  getFacilityInvoicePdf,
];
