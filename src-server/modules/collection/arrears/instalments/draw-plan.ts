import { gap, paginate, paragraph, row, stack, type Block, type Cell } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatLongDate, formatYen } from '@shared/japanese/format';
import { sum } from '@shared/kit/collections';
import type { Instalment } from '@shared/rules/instalments';
import { drawLetter } from '@server/modules/billing/slips/draw-letter';
import type { Slip } from '@server/modules/billing/slips/slip';
import { windowHead } from '@server/modules/billing/slips/window-head';
import { sender, type ReminderLetter } from '../draw-reminder';
import { howToTransfer } from '../wording';

export interface PlanLetter extends Pick<
  ReminderLetter,
  'sent_on' | 'to' | 'issuer' | 'about' | 'invoice_number'
> {
  made_on: IsoDate;
  instalments: (Instalment & { remaining: number; slip: Slip | null })[];
}

const TITLE = '分割払いのご案内';
const BODY = { size: 10.5 };

/** The schedule, and then a sheet for each instalment that can be paid at a store. */
export function drawPlan(sheet: Sheet, letter: PlanLetter): void {
  const { instalments, made_on, sent_on } = letter;
  const open = instalments.filter(({ remaining }) => remaining > 0);
  const total = sum(instalments, ({ amount }) => amount);
  const text = [
    '平素よりご利用いただき、誠にありがとうございます。',
    `${formatLongDate(made_on)}のお約束のとおり、ご利用料金${formatYen(total)}を、下記の${instalments.length}回に分けてお支払いください。`,
    'これとは別にお届けする請求書は、それぞれの期限までにお支払いをお願いいたします。お支払いが難しくなった場合は、期限の前にご連絡ください。',
  ];
  const advice = [
    open.some(({ slip }) => slip) &&
      '同封の払込票で、各回の期限までにコンビニエンスストアでお支払いください。この料金について以前にお送りした払込票は、お使いにならないでください。',
    open.some(({ slip }) => !slip) && howToTransfer(letter),
  ];
  const continued = stack([paragraph(sheet, `${TITLE}（続き）`, { bold: true }), gap(3)]);
  const head = stack([
    windowHead(sheet, letter.to, sender(sheet, letter)),
    gap(3),
    paragraph(sheet, TITLE, { size: 16, bold: true }),
    gap(1),
    paragraph(sheet, letter.about.join('\n'), BODY),
    gap(3),
    paragraph(sheet, text.join('\n'), BODY),
    gap(3),
    paragraph(sheet, 'お支払方法', { size: 11, bold: true }),
    paragraph(sheet, advice.filter(Boolean).join('\n'), BODY),
    gap(4),
  ]);
  const reference = formatLongDate(sent_on);
  drawLetter(sheet, {
    pages: paginate([head, ...table(sheet, letter)], continued),
    continued,
    reference,
    slip: null,
  });

  for (const [index, { due_on, remaining, slip }] of instalments.entries()) {
    if (!slip) continue;
    const page = stack([
      paragraph(sheet, `第${index + 1}回の払込票（全${instalments.length}回）`, { size: 16, bold: true }),
      gap(3),
      paragraph(sheet, letter.to.name, { size: 12 }),
      gap(2),
      paragraph(sheet, `${formatLongDate(due_on)}までに、${formatYen(remaining)}をお支払いください。`, {
        size: 12,
      }),
    ]);
    drawLetter(sheet, { pages: [page], continued, reference, slip });
  }
}

function table(sheet: Sheet, { instalments }: PlanLetter): Block[] {
  const cells = (turn: string, due: string, yen: string, note: string): Cell[] => [
    { text: turn, width: 24 },
    { text: due, width: 50 },
    { text: yen, width: 40, align: 'right', unbroken: true },
    { text: note, width: 60, align: 'right' },
  ];
  const heading = row(sheet, cells('回', 'お支払期限', '金額', 'ご入金'), { fill: INK.tint });
  const paid = ({ amount, remaining }: PlanLetter['instalments'][number]): string =>
    remaining === 0 ? 'お支払い済み' : remaining < amount ? `残り ${formatYen(remaining)}` : '';
  return [
    { ...heading, keepWithNext: true },
    ...instalments.map((each, index) => ({
      ...row(
        sheet,
        cells(`第${index + 1}回`, formatLongDate(each.due_on), formatYen(each.amount), paid(each)),
      ),
      headings: [heading],
    })),
    row(sheet, cells('合計', '', formatYen(sum(instalments, ({ amount }) => amount)), ''), {
      fill: INK.tint,
    }),
  ];
}
