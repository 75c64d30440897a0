import { getCardBill, getPaymentAuth } from './card-bill';
import { checkCheckout, simulateCheckout } from './check-checkout';
import { startCheckout } from './start-checkout';

export const cardUseCases = [getPaymentAuth, getCardBill, startCheckout, checkCheckout, simulateCheckout];
