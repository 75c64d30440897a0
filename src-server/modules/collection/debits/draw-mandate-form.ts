// 預金口座振替依頼書・自動払込利用申込書, after a cover that says what to do with it. Neither names a user or a facility.
import { BankAccountType } from '@shared/enums/contracts';
import { hasYuchoSymbol, YUCHO } from '@shared/japanese/bank-account';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatAddress, formatLongDate, formatPostalCode } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { UNTIL_APPROVED } from '@shared/wording/mandates';
import { beside, framed, gap, PAGE, paragraph, row, stack, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet, type Style } from '@server/adapters/pdf/sheet';
import type { BankAccount } from '@server/db/tables/banking';
import { BESIDE_WINDOW, windowHead, type WindowAddress } from '@server/modules/billing/slips/window-head';

export interface MandateForm extends BankAccount {
  collector: WindowAddress & { phone: string | null; collector_code: string; collector_name: string };
  /** Without its 様. */
  to: WindowAddress;
  /** Head office posts it. Otherwise the family prints it. */
  posted: boolean;
  /** `account_number` is only the last three digits. */
  masked: boolean;
  printed_on: IsoDate;
  bank_name: string;
  branch_name: string;
  holder: string;
  customer_no: string;
  debit_day: string;
  /** What was wrong with the last form. */
  rejection: string | null;
}

const TITLE = '預金口座振替依頼書・自動払込利用申込書';
const LABEL = 30;
const SEAL = 30;
const LINE = 11;

const TERMS = [
  '上記の収納企業から請求があったときは、私への通知なしに、請求の金額を指定の口座から引き落として支払ってください。預金の規定にかかわらず、通帳、払戻請求書、小切手は提出しません。',
  '振替日に、請求の金額が口座から払い戻せる金額（当座貸越を利用できる額を含みます）を超えるときは、私への通知なしに、請求を収納企業へ返してかまいません。',
  'この契約をやめるときは、書面で届け出ます。届出がなくても、長いあいだ請求がないなど相当の理由があるときは、契約が終了したものとして扱ってかまいません。',
  'この振替について争いが生じても、金融機関の責任による場合を除き、金融機関には迷惑をかけません。',
];

const FAULTS =
  '1. 取引なし　2. 記載事項の相違（店名・種目・口座番号・名義）\n3. 印鑑の相違　4. 印鑑が不鮮明　5. その他（　　　　　　　　）';

export function drawMandateForm(sheet: Sheet, form: MandateForm): void {
  for (const page of [cover(sheet, form), request(sheet, form)]) {
    sheet.addPage();
    page.draw(PAGE.left, PAGE.top);
    sheet.rule(6, PAGE.fold, 4);
  }
}

function numbered(sheet: Sheet, sentences: readonly string[], size: number, spacing: number): Block[] {
  return sentences.flatMap((text, index) => [
    beside(
      [0, paragraph(sheet, `${index + 1}.`, { size }, 6)],
      [size / 2, paragraph(sheet, text, { size }, PAGE.width - size / 2)],
    ),
    gap(spacing),
  ]);
}

const phoneOf = ({ collector: { phone } }: MandateForm): string | null =>
  phone && `電話 ${formatPhone(phone)}`;

function cover(sheet: Sheet, form: MandateForm): Block {
  const { collector, to, posted, rejection } = form;
  const contact = [
    collector.postal_code && formatPostalCode(collector.postal_code),
    collector.address,
    phoneOf(form),
  ];
  const sender = stack([
    paragraph(sheet, formatLongDate(form.printed_on), {}, BESIDE_WINDOW),
    gap(3),
    paragraph(sheet, collector.name, { size: 11, bold: true }, BESIDE_WINDOW),
    paragraph(sheet, contact.filter(Boolean).join('\n'), { size: 9.5 }, BESIDE_WINDOW),
  ]);
  const heading = (text: string): Block =>
    stack([gap(5), paragraph(sheet, text, { size: 13, bold: true }), gap(1.5)]);
  const prose = (text: string): Block => paragraph(sheet, text, { size: 11.5 });
  const boxed = (text: string, color: string): Block =>
    framed(
      sheet,
      row(sheet, [{ text, width: PAGE.width, size: 11.5, color }], { rule: null, padding: 3 }),
      PAGE.width,
      color,
    );
  const steps = [
    !form.masked
      ? '印字された口座が通帳と同じか、お確かめください。違うときは、書き直さずに当社へご連絡ください。'
      : '口座番号は、下3桁だけを印字しています。通帳を見て、残りの桁をご記入ください。',
    '口座名義人ご本人が、日付、ご住所、お名前をご記入ください。',
    `金融機関へのお届け印を、${form.bank_code === YUCHO ? '「お届け印」の欄' : '「お届け印」と「捨印」の2か所'}に押してください。`,
    '依頼書だけを、下の返送先へお送りください。金融機関へは、当社から提出します。',
  ];
  return stack([
    windowHead(
      sheet,
      { ...(posted ? to : { postal_code: null, address: null }), name: `${to.name} 様` },
      sender,
    ),
    gap(5),
    paragraph(sheet, '口座振替のお手続きのお願い', { size: 17, bold: true, align: 'center' }),
    gap(4),
    prose(
      '口座からの引き落としを始めるには、金融機関へ出す依頼書が必要です。お手数ですが、次のページの依頼書にご記入・ご捺印のうえ、ご返送ください。',
    ),
    ...(rejection === null
      ? []
      : [
          gap(4),
          boxed(
            `前回はお手続きができなかったため、あらためてお願いいたします。\n理由：${rejection}`,
            INK.alert,
          ),
        ]),
    heading('ご記入のしかた'),
    ...numbered(sheet, steps, 11.5, 1.5),
    heading('返送先'),
    boxed(
      `${formatAddress(collector.postal_code, collector.address) ?? ''}\n${collector.name}　口座振替係 行`,
      INK.text,
    ),
    heading('引き落としが始まるまで'),
    prose(`${UNTIL_APPROVED}\n振替日は、${form.debit_day}です。`),
  ]);
}

/** A ruled box of a fixed height, with its text in the middle. */
function box(
  sheet: Sheet,
  width: number,
  height: number,
  text = '',
  style: Style = {},
  fill?: string,
): Block {
  const cell = row(sheet, [{ text, width, unbroken: !text.includes('\n'), ...style }], {
    rule: null,
    padding: 0,
  });
  return {
    height,
    draw(x, y) {
      if (fill) sheet.fill({ x, y, width, height }, fill);
      cell.draw(x, y + (height - cell.height) / 2);
      sheet.frame({ x, y, width, height }, INK.quiet);
    },
  };
}

/** A label, and then its text or a box for each digit. */
type Entry = [label: string, width: number, value: string | string[]];

function line(sheet: Sheet, entries: readonly Entry[], height = LINE): Block {
  const columns: [number, Block][] = [];
  let x = 0;
  const put = (width: number, text: string, style: Style, fill?: string): void => {
    columns.push([x, box(sheet, width, height, text, style, fill)]);
    x += width;
  };
  for (const [label, width, value] of entries) {
    put(LABEL, label, { size: 9 }, INK.tint);
    if (typeof value === 'string') put(width - LABEL, value, { size: 11 });
    else
      for (const digit of value)
        put((width - LABEL) / value.length, digit.trim(), { size: 12, align: 'center' });
  }
  return beside(...columns);
}

const digits = (text: string, count = text.length): string[] => text.padStart(count).split('');

function stamp(sheet: Sheet, label: string, height: number, width = SEAL): Block {
  return stack([
    box(sheet, width, 6, label, { size: 8.5, align: 'center' }, INK.tint),
    box(sheet, width, height - 6),
  ]);
}

function account(sheet: Sheet, form: MandateForm): Block[] {
  const half = PAGE.width / 2;
  if (hasYuchoSymbol(form))
    return [
      line(sheet, [
        ['金融機関', half, 'ゆうちょ銀行'],
        ['種目コード', half, digits('166')],
      ]),
      line(sheet, [
        ['記号', half, digits(form.branch_code)],
        ['番号（右づめ）', half, digits(form.account_number, 8)],
      ]),
      line(sheet, [
        ['払込先口座番号\n（当社が記入）', half, ''],
        ['契約種別コード\n（当社が記入）', half, digits('', 2)],
      ]),
    ];
  return [
    line(sheet, [
      ['金融機関', half, form.bank_name],
      ['金融機関コード', half, digits(form.bank_code)],
    ]),
    line(sheet, [
      ['支店', half, form.branch_name],
      ['支店コード', half, digits(form.branch_code)],
    ]),
    line(sheet, [
      ['預金種目', half, BankAccountType.labelOf(form.account_type)],
      ['口座番号\n（右づめ）', half, digits(form.account_number, 7)],
    ]),
  ];
}

function request(sheet: Sheet, form: MandateForm): Block {
  const { collector } = form;
  const [half, beforeSeal] = [PAGE.width / 2, PAGE.width - SEAL];
  const heading = (text: string): Block => stack([gap(3), paragraph(sheet, text, { bold: true }), gap(0.5)]);
  const head = stack([
    paragraph(sheet, TITLE, { size: 16, bold: true }, beforeSeal),
    gap(3),
    paragraph(sheet, `${form.bank_name || '取扱金融機関'} 御中`, { size: 11 }, beforeSeal),
    gap(2),
    paragraph(sheet, 'ご記入日　　　　　年　　　月　　　日', { size: 11 }, beforeSeal),
  ]);
  const holder = stack([
    line(sheet, [['フリガナ', beforeSeal, form.holder]], 9),
    line(sheet, [['お名前\n（自署）', beforeSeal, '']], 21),
  ]);
  const checks = ['検印', '印鑑照合', '受付印'].map((label, index): [number, Block] => [
    PAGE.width - 22 * (3 - index),
    stamp(sheet, label, 24, 22),
  ]);
  const faults = stack([
    box(sheet, PAGE.width - 66, 6, '不備返却事由', { size: 8.5 }, INK.tint),
    box(sheet, PAGE.width - 66, 18, FAULTS, { size: 8.5 }),
  ]);
  return stack([
    beside([0, head], [beforeSeal, stamp(sheet, '捨印（ゆうちょ銀行を除く）', 27)]),
    gap(1.5),
    paragraph(
      sheet,
      '私は、下記の収納企業への料金を口座振替（自動払込み）で支払いたいので、約定を確認のうえ依頼します。',
      { size: 9.5 },
    ),
    heading('収納企業（払込先加入者）'),
    line(sheet, [['名称', PAGE.width, `${collector.name}\u3000${collector.collector_name}`]], 9),
    line(
      sheet,
      [
        ['委託者コード', half, digits(collector.collector_code)],
        ['料金の種類', half, '入院セット利用料'],
      ],
      9,
    ),
    line(sheet, [['顧客番号', PAGE.width, digits(form.customer_no)]], 9),
    line(sheet, [['振替日（払込日）', PAGE.width, form.debit_day]], 9),
    heading('ご指定の口座'),
    ...account(sheet, form),
    heading('口座名義人'),
    line(sheet, [['ご住所・電話', PAGE.width, '']], 14),
    beside([0, holder], [beforeSeal, stamp(sheet, 'お届け印', 30)]),
    heading('約定（ゆうちょ銀行をご指定のときは、同行の自動払込み規定によります）'),
    ...numbered(sheet, TERMS, 8.5, 0.3),
    heading('金融機関使用欄'),
    beside([0, faults], ...checks),
    gap(1.5),
    paragraph(
      sheet,
      `返送先・不備の際の返却先　${collector.name}　${phoneOf(form) ?? ''}\n${formatAddress(collector.postal_code, collector.address) ?? ''}`,
      {
        size: 8.5,
      },
    ),
  ]);
}
