import { PaymentType } from '@shared/enums/billing';
import type { Card } from './radio-cards';

const HOW: Partial<Record<PaymentType, string>> = {
  [PaymentType.store]: '毎月届く払込票で、コンビニからお支払い',
  [PaymentType.debit]: '毎月、口座から自動で引き落とし。ご登録には、通帳かキャッシュカードをご用意ください',
  [PaymentType.card]: '毎月、マイページからお支払い。いまはカード番号は要りません',
  [PaymentType.transfer]: '毎月、請求書にある口座へお振り込み',
  [PaymentType.cash]: '請求書をお持ちのうえ、現金でお支払い',
};

export function paymentCard(value: PaymentType): Card {
  return { value, label: PaymentType.labelOf(value), detail: HOW[value] };
}
