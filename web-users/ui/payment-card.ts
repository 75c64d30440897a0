import { PaymentType } from '@shared/enums/billing';
import { TRAITS } from '@shared/rules/payment-traits';
import type { Card } from './radio-cards';

export function paymentCard(value: PaymentType): Card {
  return { value, label: PaymentType.labelOf(value), detail: TRAITS[value].words.choosing };
}
