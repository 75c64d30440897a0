// The Japanese for each field that a use case passes to `ctx.audit`. Tests fail when a logged one is missing.
import { CHANGE_RULES, type Change } from '@shared/api/stays/changes';
import { ImportKind } from '@shared/api/imports/mappings';
import { AccountStatus, TokenAccess } from '@shared/enums/accounts';
import { CensusKind } from '@shared/enums/census';
import { Reach, READERS } from '@shared/enums/announcements';
import { ReminderChannel, ReminderStage } from '@shared/enums/arrears';
import { TransferLayout } from '@shared/enums/bank-transfers';
import {
  EntryKind,
  MenuKind,
  PaymentType,
  PriceType,
  Rounding,
  TaxBasis,
  TaxCategory,
} from '@shared/enums/billing';
import { CommissionKind, CommissionTax } from '@shared/enums/commission';
import {
  BankAccountType,
  BillRecipient,
  EndReason,
  ExclusionReason,
  ProcessStatus,
  RequestStatus,
} from '@shared/enums/contracts';
import { ClosedDay, LineEnd, MiddleDot, RareKana, YuchoForm } from '@shared/enums/debits';
import type { Option } from '@shared/enums/define';
import { Carrier, ShipmentStatus } from '@shared/enums/logistics';
import { NoticeChannel, NoticeKind } from '@shared/enums/notices';
import {
  AffairType,
  BillType,
  CanChat,
  CanQrEntry,
  CustomerType,
  InfoSharing,
  InquiryStatus,
  SystemStatus,
} from '@shared/enums/office';
import { CollateStatus, Relationship } from '@shared/enums/people';
import { Role } from '@shared/enums/roles';
import * as format from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { DETAILS, showDetail } from '@shared/rules/person-details';
import { namesOf } from '@shared/rules/person-identity';
import { AbsenceRule, ExtraTax, PayerType } from '@shared/enums/payers';
import { FeeFor } from '@shared/api/office/fees';
import { ApprovalKind } from '@shared/enums/approvals';
import type { NamedTable, NameOf } from './record-names';

type Show = (value: unknown, nameOf: NameOf) => string;
/** Without a way to show it, a value is text. Null is for a field that would tell a reader nothing. */
export type Words = readonly [label: string, show?: Show] | null;

const date: Show = (value) => format.formatDate(String(value));
const instant: Show = (value) => format.formatInstant(String(value));
const yen: Show = (value) => format.formatYen(Number(value));
const count: Show = (value) => `${format.formatNumber(Number(value))}件`;
const phone: Show = (value) => formatPhone(String(value));
const postalCode: Show = (value) => format.formatPostalCode(String(value));
const dayOfMonth: Show = (value) => (value === 31 ? '末日' : `${String(value)}日`);

function among({ options }: { options: readonly Option[] }): Show {
  return (value) => options.find((option) => option.value === value)?.label ?? String(value);
}

function either(yes: string, no: string): Show {
  return (value) => (value === true ? yes : no);
}

function rowOf(table: NamedTable): Show {
  return (value, nameOf) => nameOf(table, Number(value));
}

/** `table.field` or `list.field` comes before a bare `field`. Fields are shown in this order. */
export const FIELD_WORDS: Record<string, Words> = {
  id: null,
  version: null,

  'contracts.kind': ['変更の内容', (kind) => CHANGE_RULES[kind as Change['kind']].label],
  'ledger_entries.kind': ['区分', among(EntryKind)],
  'menus.kind': ['区分', among(MenuKind)],
  summary: ['申請の内容'],
  'change_requests.status': ['状態', among(RequestStatus)],
  handler_id: ['担当者', rowOf('accounts')],
  contract_no: ['契約番号'],
  code: ['コード'],
  'people.name': ['氏名'],
  'accounts.name': ['氏名'],
  name: ['名称'],
  kana: ['フリガナ'],
  ...Object.fromEntries(
    namesOf(DETAILS).map((name): [string, Words] => [
      name,
      [DETAILS[name].label, (value) => showDetail(name, value) ?? ''],
    ]),
  ),
  relative: ['閲覧できるご家族'],

  'announcements.title': ['件名'],
  'announcements.body': ['本文'],
  to_staff: [READERS.to_staff, either('宛先にする', 'しない')],
  to_families: [READERS.to_families, either('宛先にする', 'しない')],
  to_office: [READERS.to_office, either('宛先にする', 'しない')],
  reach: ['対象の法人', among(Reach)],
  'announcements.customer_ids': [
    '選んだ法人',
    (ids, nameOf) =>
      String(ids)
        .split(',')
        .map((id) => nameOf('customers', Number(id)))
        .join('、'),
  ],
  publish_at: ['公開日時', instant],
  'announcements.expires_on': ['掲載期限', date],

  caller_id: ['お相手', rowOf('people')],
  caller_name: ['お相手の名前'],
  caller_phone: ['折り返し先', phone],
  affair_type: ['種別', among(AffairType)],
  'inquiries.subject': ['件名'],
  question: ['内容'],
  'inquiries.answer': ['回答・対応'],
  'inquiries.status': ['状態', among(InquiryStatus)],
  owner_id: ['担当者', rowOf('accounts')],
  follow_up_on: ['対応期限', date],
  info_sharing: ['共有', among(InfoSharing)],

  reminder_channel: ['督促の方法', among(ReminderChannel)],
  reminder_stage: ['督促の段階', among(ReminderStage)],
  reminders_enabled: ['自動督促', either('使う', '使わない')],
  reminder_stages: ['督促の段階と文面'],
  days_to_pay: ['お支払いまでの日数'],
  repeat_days: ['最後の段階の間隔（日）'],
  reminder_repeats: ['最後の段階', either('繰り返す', '繰り返さない')],
  reminder_min_amount: ['督促の最低金額', yen],
  waits_for_files: ['入金の取込', either('待つ', '待たない')],
  instalments: ['分割払い'],
  notice_kind: ['通知の種類', among(NoticeKind)],
  notice_channel: ['通知の方法', among(NoticeChannel)],
  notice_subject: ['件名'],
  notice_body: ['本文'],
  send_at: ['送信日時', instant],
  repeat_day: ['毎月の送信日', dayOfMonth],
  queued_count: ['送信', count],
  skipped_count: ['対象外', count],
  promised_on: ['約束日', date],
  held_until: ['保留の期限', date],

  died_on: ['死亡日', date],
  payer_name: ['支払者'],
  other_id: ['比べた相手', rowOf('people')],
  collate_status: ['名寄せ', among(CollateStatus)],
  merged_from: ['統合元', rowOf('people')],
  merged_rows: ['引き継いだもの'],
  login: ['メールアドレス'],
  role: ['権限', among(Role)],
  customer_id: ['法人', rowOf('customers')],
  section_id: ['部署', rowOf('sections')],
  'accounts.wards': ['担当病棟'],
  'accounts.status': ['状態', among(AccountStatus)],
  totp_required: ['2段階認証', either('必須', '任意')],
  access: ['範囲', among(TokenAccess)],
  expires_at: ['有効期限', instant],

  patient_no: ['患者ID'],
  census_kind: ['相違', among(CensusKind)],
  listed_on: ['一覧の日付', date],
  list_confirmed: ['一覧の確認', either('このまま照合', 'なし')],
  journal_names: ['仕訳の設定'],
  closing: ['月末の売掛金', yen],
  limit_yen: ['承認なしで登録できる額', yen],
  'approvals.kind': ['種類', among(ApprovalKind)],
  'approvals.detail': ['内容'],
  listed_rows: ['一覧の行数', count],
  changes_only: ['一覧の範囲', either('変更分', '全員')],
  user_id: ['利用者', rowOf('people')],
  contractor_user_id: ['契約者', rowOf('people')],
  relationship: ['利用者から見た続柄', among(Relationship)],
  process_status: ['受付', among(ProcessStatus)],
  payment_type: ['支払方法', among(PaymentType)],
  terms_version: ['同意した規約の版'],
  link_sent_to: ['申込みリンクの送信先', phone],
  mandate: ['振替口座'],
  bill_recipient: ['請求書の送付先', among(BillRecipient)],
  recipient_name: ['宛名'],
  paperless: ['請求書の郵送', either('しない', 'する')],
  mail_address: ['メールアドレス'],
  pending_mail_address: ['確認待ちのメールアドレス'],
  bounced_since: ['届かなかったメールの送信日'],
  exclusive_group: ['択一グループ'],
  is_diaper: ['おむつ代として証明', either('する', 'しない')],
  receipt_no: ['領収書番号'],
  recipient_postal_code: ['宛先の郵便番号', postalCode],
  recipient_address: ['宛先の住所'],
  end_reason: ['終了理由', among(EndReason)],
  'details.end_confirmed': null,
  end_confirmed: ['終了の確認', either('確認済み', '未確認')],
  details: ['明細'],
  placements: ['病棟・部屋'],
  exclusions: ['請求除外'],
  distributions: ['配布'],
  shares: ['負担'],
  extras: ['臨時'],
  main_payer: ['主な請求先'],
  payer_id: ['請求先', rowOf('payers')],
  rank: ['順位'],
  menu_ids: [
    '対象メニュー',
    (ids, nameOf) =>
      String(ids)
        .split(',')
        .map((id) => nameOf('menus', Number(id)))
        .join('、'),
  ],
  percent: ['負担割合', (value) => `${String(value)}%`],
  cap: ['月額上限', yen],
  extra_no: ['臨時番号'],
  charged_on: ['計上日', date],
  'extras.name': ['品目'],
  'extras.amount': ['金額', yen],
  'extras.reason': ['理由'],
  'extras.tax_category': ['税区分', among(ExtraTax)],
  payer_type: ['種別', among(PayerType)],
  person_id: ['マイページを使う方', rowOf('people')],
  due_months: ['支払月', (value) => `${String(value)}か月後`],
  waives: ['外泊の扱い', among(AbsenceRule)],
  deposit: ['預り保証金の充当', yen],
  cash: ['現金の受領', yen],

  menu_id: ['メニュー', rowOf('menus')],
  menu_kind: null,
  spec_id: ['規格', rowOf('specs')],
  quantity: ['数量'],
  distributed_on: ['配布日', date],
  distribution_no: ['配布番号'],
  shipment_item_id: null,
  'shipments.status': ['状態', among(ShipmentStatus)],
  'shipments.items': ['品物'],
  'shipments.note': ['連絡事項'],
  wanted_on: ['希望日', date],
  shipped_on: ['出荷日', date],
  carrier: ['配送業者', among(Carrier)],
  tracking_no: ['伝票番号'],
  received_on: ['受領日', date],
  received_by: null,
  cancelled_on: null,
  cancel_reason: null,
  'placements.start_on': ['移動日', date],
  'exclusions.start_on': ['請求しない最初の日', date],
  'exclusions.end_on': ['請求しない最後の日', date],
  'exclusions.reason': ['理由', among(ExclusionReason)],
  start_on: ['開始日', date],
  end_on: ['終了日', date],
  ward_id: ['病棟', rowOf('wards')],
  room: ['部屋'],
  'contracts.note': ['社内メモ'],
  note: ['メモ'],

  month: ['利用月', (value) => format.formatMonth(String(value))],
  signed_by: ['確認者'],
  invoice_count: ['請求書', count],
  file_count: ['印刷ファイル', count],
  notified_count: ['SMSで通知', count],
  reprint: ['出力', either('再出力', '初回')],
  is_output: ['結果', either('出力済み', '未出力')],
  sent_on: ['発送日', date],
  returned_on: ['返送日', date],
  total: ['請求額', yen],
  // The ledger's sign says debt or credit, which the kind says better.
  amount: ['金額', (value) => format.formatYen(Math.abs(Number(value)))],
  entry_on: ['日付', date],
  due_on: ['支払期限', date],
  method: ['方法', among(PaymentType)],
  payment_no: ['入金番号'],
  invoice_id: ['請求書番号', rowOf('invoices')],
  contract_id: ['契約番号', rowOf('contracts')],
  fee_of_id: ['手数料を引かれた入金', rowOf('ledger_entries')],
  reverses_id: ['取り消した記録', rowOf('ledger_entries')],

  fee: ['振込手数料（当社負担）', yen],
  transfer_name: ['振込名義'],
  layout: ['振込入金通知の形式', among(TransferLayout)],
  fee_cap: ['振込手数料の上限', yen],
  debit_on: ['引落日', date],
  collector_code: ['委託者コード'],
  collector_name: ['委託者名'],
  bank_code: ['銀行コード'],
  branch_code: ['支店コード'],
  account_type: ['預金種目', among(BankAccountType)],
  account_number: ['口座番号'],
  card_last4: ['カードの下4桁'],
  debit_day: ['毎月の引落日', dayOfMonth],
  closed_day: ['休業日のとき', among(ClosedDay)],
  line_end: ['改行', among(LineEnd)],
  yucho_form: ['ゆうちょの変換', among(YuchoForm)],
  middle_dot: ['名義の「・」', among(MiddleDot)],
  rare_kana: ['名義のヲ・ヰ・ヱなど', among(RareKana)],

  registration_number: ['登録番号'],
  bank_account: ['振込先'],
  agent_name: ['収納代行会社'],
  issuer_code: ['発行元コード'],
  client_code: ['収納企業コード'],
  valid_days: ['払込票の有効日数'],
  states_tax: ['払込票の消費税額', either('載せる', '載せない')],
  terms: ['利用規約'],
  representative: ['代表者・責任者'],
  contact_email: ['問い合わせ用のメールアドレス'],
  phone_hours: ['電話の受付時間'],
  refund_policy: ['解約・返品・返金'],
  privacy_policy: ['プライバシーポリシー'],
  system_status: ['稼働状況', among(SystemStatus)],
  stop_notice: ['停止中のお知らせ'],
  threshold_day: ['請求額確定日', dayOfMonth],
  due_day: ['支払期限', dayOfMonth],
  customer_type: ['種別', among(CustomerType)],
  bill_type: ['請求方法', among(BillType)],
  relation_id: ['関係会社', rowOf('relations')],
  can_qr_entry: ['QR申込み', among(CanQrEntry)],
  beds: ['病床数'],
  can_chat: ['ご家族とのチャット', among(CanChat)],
  can_settle: ['施設での退院精算', either('できる', 'できない')],
  first_day_free: ['初日', either('無料', '請求')],
  last_day_free: ['最終日', either('無料', '請求')],
  prorates: ['月額の日割り', either('する', 'しない')],
  absence: ['外泊', among(AbsenceRule)],
  fee_for: ['手数料の対象', among(FeeFor)],
  entry_code: ['申込コード'],
  service_id: ['サービス', rowOf('services')],
  unit_id: ['単位', rowOf('units')],
  type_id: ['種類', rowOf('types')],
  description: ['説明'],
  position: ['表示順'],
  retired: ['状態', either('使用停止', '使用中')],
  in_use: ['請求書', either('使う', '使わない')],
  tax_basis: ['単価の扱い', among(TaxBasis)],
  rounding: ['消費税の端数', among(Rounding)],
  price_type: ['料金種別', among(PriceType)],
  tax_category: ['税区分', among(TaxCategory)],
  unit_price: ['単価', yen],
  revision: ['改定の内容'],
  price_count: ['単価の数', count],
  valid_from: ['適用開始日', date],
  source_id: ['コピー元の法人', rowOf('customers')],
  from_month: ['適用開始月', (value) => format.formatMonth(String(value))],
  'commission_rules.kind': ['計算方法', among(CommissionKind)],
  basis_points: ['割合', (value) => `${Number(value) / 100}%`],
  yen_per_day: ['1人1日あたり', yen],
  monthly_yen: ['毎月の定額', yen],
  'commission_rules.tax': ['消費税', among(CommissionTax)],
  unit_cost: ['仕入単価', yen],
  claimed: ['仕入先の請求額', yen],

  rows: ['出力件数', count],
  dry_run: ['取込', either('確認のみ', '実行')],
  files: ['ファイル'],
  payment_files: ['入金ファイル'],
  'files.file': ['名前'],
  'files.kind': ['種類', among(ImportKind)],
  added: ['追加', count],
  changed: ['変更', count],
  unchanged: ['変更なし', count],
  error_count: ['エラー', count],
};
