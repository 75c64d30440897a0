import { checkMailLink, checkStopLink, proveMail, stopMail } from './mail-links';
import { getOwnMail, removeOwnMail, requestOwnMail } from './own-mail';
import { getPayerMail, markBounced, removePayerMail, requestPayerMail, setPaperless } from './payer-mail';

export const mailUseCases = [
  getOwnMail,
  requestOwnMail,
  removeOwnMail,
  getPayerMail,
  requestPayerMail,
  removePayerMail,
  markBounced,
  setPaperless,
  checkMailLink,
  proveMail,
  checkStopLink,
  stopMail,
];
