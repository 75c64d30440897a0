import { checkUser, createTemporaryAccount, createUser } from './draft-user';
import { getSentLink, openLink, sendLink, sendLinkCode } from './links';
import { getOwnApplication, resubmitApplication, withdrawApplication } from './own-application';
import { checkContractor, createContractor, proveEntry } from './prove-entry';
import { checkPlan, quoteApplication } from './quote';
import { getEntry, getEntryUser } from './read-entry';
import {
  chooseUser,
  discardEntry,
  getCustomer,
  getCustomerByQuery,
  getEntryCustomer,
  getKnown,
} from './start-entry';
import { submitApplication } from './submit-application';

export const entryUseCases = [
  getCustomerByQuery,
  getEntryCustomer,
  getCustomer,
  getEntry,
  getEntryUser,
  discardEntry,
  getKnown,
  chooseUser,
  checkUser,
  createUser,
  createTemporaryAccount,
  proveEntry,
  checkContractor,
  createContractor,
  checkPlan,
  quoteApplication,
  submitApplication,
  getOwnApplication,
  resubmitApplication,
  withdrawApplication,
  getSentLink,
  sendLink,
  openLink,
  sendLinkCode,
];
