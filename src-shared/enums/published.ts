import { PaymentMethod, PaymentType, PriceType } from './billing';
import { BillRecipient, EndReason, ExclusionReason, ProcessStatus } from './contracts';
import { only, without, type Choices } from './define';
import {
  AffairType,
  BillType,
  CanChat,
  CanQrEntry,
  CustomerType,
  InfoSharing,
  IsNeed,
  SystemStatus,
} from './office';
import { CollateStatus, Gender, Prefecture, Relationship } from './people';
import { loginTypeOf, Role } from './roles';
import { SearchCustomerUserItem, SearchSign, SearchUsageItem, SearchUserItem } from './search';

const CONSOLIDATED_ONLY = only(PaymentType, PaymentType.consolidated);

/** What a facility may choose for a new contract. The first is the default; head office may choose any. */
export const PAYMENT_TYPES_BY_BILL_TYPE: Record<BillType, Choices<PaymentType>> = {
  [BillType.user]: PaymentMethod,
  [BillType.direct]: CONSOLIDATED_ONLY,
  [BillType.relation]: CONSOLIDATED_ONLY,
};

/** The lists of `GET /api/enums`, under the names that the API fixes. */
export const publishedEnums = {
  exclusionReasonType: ExclusionReason,
  genderType: Gender,
  gender2Type: without(Gender, Gender.unstated),
  paymentType: PaymentType,
  userPaymentType: PaymentMethod,
  paymentTypeForContractEdit: PaymentType,
  paymentTypeForBillTypeUser: PAYMENT_TYPES_BY_BILL_TYPE[BillType.user],
  paymentTypeForRelationshipCompany: PAYMENT_TYPES_BY_BILL_TYPE[BillType.relation],
  paymentTypeForDirect: PAYMENT_TYPES_BY_BILL_TYPE[BillType.direct],
  prefecture: Prefecture,
  priceType: PriceType,
  processStatus: ProcessStatus,
  relationship: Relationship,
  role: Role,
  searchSignType: SearchSign,
  searchUsageItem: SearchUsageItem,
  searchUserItem: SearchUserItem,
  searchCustomerUserItem: SearchCustomerUserItem,
  serviceEndReasonType: EndReason,
  serviceCustomerEndReasonType: without(EndReason, EndReason.arrears),
  serviceUserEndReasonType: without(EndReason, EndReason.arrears),
  systemStatus: SystemStatus,
  billType: BillType,
  isNeedType: IsNeed,
  customerType: CustomerType,
  collateStatus: CollateStatus,
  affairType: AffairType,
  canChatType: CanChat,
  infoSharingType: InfoSharing,
  userRelationship: without(Relationship, Relationship.self),
  billRecipientType: BillRecipient,
  canQrEntryFlg: CanQrEntry,
} satisfies Record<string, Pick<Choices, 'options'>>;

/** Why a stay or a menu may be said to have ended, by head office, a facility or a family. */
export function endReasonsFor(role: Role): Choices<EndReason> {
  return {
    company: publishedEnums.serviceEndReasonType,
    customer: publishedEnums.serviceCustomerEndReasonType,
    user: publishedEnums.serviceUserEndReasonType,
  }[loginTypeOf(role)];
}
