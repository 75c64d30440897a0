import { PaymentType } from '@shared/enums/billing';
import { EndReason, ExclusionReason } from '@shared/enums/contracts';
import { Gender, Relationship } from '@shared/enums/people';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Stay } from '../cast/types';
import { importRows, type Rows } from '../import-rows';
import type { Script, Stage } from '../stage';

/** The contracts that the company began with, and then what the office knew by each confirmation day, and today. */
export const entries: Script = (stage) => {
  const { on } = stage;
  return [on(-4, 1), on(-3, 5), on(-2, 5), on(-1, 5), stage.today].map((date) => ({
    on: date,
    play: () => enter(stage),
  }));
};

export function isEntered({ date }: Stage, stay: Stay): boolean {
  return (stay.reported_on ?? stay.details[0].start_on) <= date;
}

function enter(stage: Stage): Promise<void> {
  const { date, on } = stage;
  const stays = stage.stays.filter((stay) => isEntered(stage, stay));
  const rowsOf = (rows: (stay: Stay, 契約番号: string) => Rows): Rows =>
    stays.flatMap((stay) => rows(stay, stage.numberOf(stay)));

  return importRows(stage, {
    契約: rowsOf((stay) => contractRows(stage, stay)),
    請求除外: rowsOf(({ absences = [] }, 契約番号) =>
      absences
        .filter(({ end_on, reported_on = end_on }) => reported_on !== null && reported_on <= date)
        .map(({ start_on, end_on, reason }) => ({
          契約番号,
          除外開始日: start_on,
          除外終了日: end_on,
          理由: ExclusionReason.labelOf(reason),
        })),
    ),
    配布: rowsOf(({ handOuts = [] }, 契約番号) =>
      handOuts
        .map(({ menu, on: 配布日, quantity }, index) => ({
          配布番号: `${契約番号}-${index + 1}`,
          契約番号,
          メニューコード: menu,
          配布日,
          数量: quantity,
        }))
        .filter(({ 配布日 }) => on(-4, 1) < 配布日 && 配布日 <= date),
    ),
    繰越残高: rowsOf(({ opening }, 契約番号) =>
      opening ? [{ 契約番号, 基準日: on(-5, 31), 繰越残高: opening, 支払期限: on(-4, 31) }] : [],
    ),
  });
}

function contractRows(stage: Stage, stay: Stay): Rows {
  const { user, contractor, details, relationship, end_reason } = stay;
  const payer = contractor ?? user;
  const known = details.filter(({ start_on }) => start_on <= stage.date || start_on === details[0].start_on);
  const endOf = (end_on: IsoDate | null): IsoDate | null =>
    end_on !== null && (stay.end_reported_on ?? end_on) < stage.date ? end_on : null;
  const ended = details.every(({ end_on }) => endOf(end_on) !== null);
  const debit = stay.payment_type === PaymentType.debit;
  const serial = stage.stays.indexOf(stay);

  const contract = {
    契約番号: stage.numberOf(stay),
    施設コード: stay.facility.code,
    病棟: stay.ward,
    部屋: stay.room,
    利用者コード: stage.codeOf(user),
    利用者氏名: user.name,
    利用者カナ: user.kana,
    生年月日: user.birthday,
    性別: user.gender && Gender.labelOf(user.gender),
    契約者コード: contractor && stage.codeOf(contractor),
    契約者氏名: contractor?.name,
    契約者カナ: contractor?.kana,
    続柄: relationship && Relationship.labelOf(relationship),
    郵便番号: payer.postal_code,
    住所: payer.address,
    電話番号: payer.phone,
    携帯番号: payer.mobile,
    終了理由: ended && end_reason ? EndReason.labelOf(end_reason) : null,
    支払方法: PaymentType.labelOf(stay.payment_type),
    銀行コード: debit ? ['0001', '0005', '0009'][serial % 3] : null,
    支店コード: debit ? '001' : null,
    預金種目: debit ? '普通' : null,
    口座番号: debit ? String(serial).padStart(7, '0') : null,
    口座名義: debit ? payer.kana : null,
  };
  return known.map(({ menu, start_on, end_on }) => ({
    ...contract,
    メニューコード: menu,
    開始日: start_on,
    終了日: endOf(end_on),
  }));
}
