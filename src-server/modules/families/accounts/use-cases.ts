import { claimAccount, createAccount, signInWithTicket } from './enter-account';
import { changeMobile, getFamilyAccount, requestMobileChange, setFamilyPassword } from './own-login';
import { proveNumber, sendSignInCode } from './prove-number';
import { inviteRelative, listRelatives, removeRelative } from './relatives';

export const familyAccountsUseCases = [
  sendSignInCode,
  proveNumber,
  signInWithTicket,
  claimAccount,
  createAccount,
  getFamilyAccount,
  setFamilyPassword,
  requestMobileChange,
  changeMobile,
  listRelatives,
  inviteRelative,
  removeRelative,
];
