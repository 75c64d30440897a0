import { getCardBill, getPaymentAuth } from './card-bill';
import { checkCheckout, simulateCheckout } from './check-checkout';
import { getLinkDetails, getLinkPdf } from './links/link-details';
import { checkLinkPayment, openLink, payByLink, simulateLinkPayment } from './links/pay-by-link';
import { withdrawLinks } from './links/withdraw-links';
import {
  getOnlinePayment,
  getPayerCard,
  listCardCharges,
  removePayerCard,
  stopCharge,
} from './saved/office-cards';
import { checkSavingCard, getOwnCard, removeOwnCard, startSavingCard } from './saved/own-card';
import { startCheckout } from './start-checkout';

export const cardUseCases = [
  ...[getPaymentAuth, getCardBill, startCheckout, checkCheckout, simulateCheckout],
  ...[openLink, getLinkDetails, getLinkPdf, payByLink, checkLinkPayment, simulateLinkPayment, withdrawLinks],
  ...[getOwnCard, startSavingCard, checkSavingCard, removeOwnCard],
  ...[getPayerCard, removePayerCard, getOnlinePayment, stopCharge, ...listCardCharges],
];
