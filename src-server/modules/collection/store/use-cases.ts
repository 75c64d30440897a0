import { assignStorePayment, listStorePayments, setStorePaymentAside } from './store-payments';
import { getStoreSettings, saveStoreSettings } from './store-settings';

export const storeUseCases = [
  getStoreSettings,
  saveStoreSettings,
  ...listStorePayments,
  assignStorePayment,
  setStorePaymentAside,
];
