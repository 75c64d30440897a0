import { updateOwnBilling } from './own-billing';
import { getOwnPerson, updateOwnPerson } from './own-people';
import { getOwnBills } from './read-bills';
import { getContractOfDetail, getOwnCalendar, getOwnContract, getOwnOffer } from './read-contract';
import { getHome } from './read-home';
import { getOwnInvoice, getOwnInvoicePdf } from './read-invoice';
import { joinBills, splitBills } from './one-bill';
import { askForMandateForm, getOwnMandates, printOwnMandateForm } from './own-mandates';

export const personalUseCases = [
  getHome,
  getOwnContract,
  getContractOfDetail,
  getOwnCalendar,
  getOwnOffer,
  updateOwnBilling,
  getOwnMandates,
  printOwnMandateForm,
  askForMandateForm,
  joinBills,
  splitBills,
  getOwnPerson,
  updateOwnPerson,
  getOwnBills,
  getOwnInvoice,
  getOwnInvoicePdf,
];
