import { BillRecipient } from '@shared/enums/contracts';
import { ImportKind } from '@shared/api/imports/mappings';
import { PayerType } from '@shared/enums/payers';
import { PaymentType } from '@shared/enums/billing';
import { indexBy, present } from '@shared/kit/collections';
import { needsPaper } from '@shared/rules/payment-traits';
import { parsePhone, parsePostalCode } from '@shared/japanese/numbers';
import type { PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { isAnyOf } from '@server/db/bulk';
import { personKeys } from '@server/core/person-keys';
import * as cell from './cells';
import * as words from './words';
import { ACCOUNT_COLUMNS, accountKeyOf, mandateOf, noteNewMethod } from '../contracts/mandates';
import type { Planned, Reference } from '../plan';
import { loadWithdrawn, RESTORE } from '../withdrawn';
import { clearable, defineKind, optional, required, type RowOf } from './kind';
import type { Session } from '../session';
import { inSteps, writeInSteps } from '../steps';
import { requireSameThing } from '../codes';
import { withoutRepeats } from '../agree';
import { wordForPayer } from '../named-payers';
import { saveMandates, type GivenMandate } from '@server/modules/stays/stay/mandate-store';

const COLUMNS = {
  payer_code: required('請求先コード', cell.code),
  name: required('請求先名', cell.personName),
  kana: clearable('請求先カナ', cell.kana),
  payer_type: { ...optional('種別', words.payerType), synonyms: '請求先の種別' },
  postal_code: { ...clearable('郵便番号', parsePostalCode), synonyms: '請求先の郵便番号' },
  address: { ...clearable('住所', cell.address), synonyms: '請求先の住所' },
  phone: { ...clearable('電話番号', parsePhone), synonyms: '請求先の電話番号' },
  payment_type: optional('支払方法', words.paymentMethod),
  ...ACCOUNT_COLUMNS,
  restore: RESTORE,
};

const OF_NEW_PAYER = {
  bill_recipient: BillRecipient.other,
  payer_type: PayerType.family,
  payment_type: PaymentType.transfer,
};

export const payers = defineKind(
  ImportKind.payers,
  COLUMNS,
  async (session, { rows, rejected, incomplete }) => {
    const { ctx, report, plan, doubts } = session;
    doubts.payers.add(
      rejected.map(({ payer_code }) => payer_code),
      incomplete,
    );
    const mandates: (GivenMandate & { payer: Reference<PayerId> })[] = [];
    const distinct = withoutRepeats(
      report,
      rows,
      ['payer_code'],
      Object.keys(COLUMNS) as (keyof typeof COLUMNS)[],
    );

    await inSteps(ctx, '請求先を確認中', distinct, async (step) => {
      const idOf = ({ payer_code }: RowOf<typeof COLUMNS>): PayerId | undefined =>
        session.payers.get(payer_code)?.stored?.id;
      const accounts = indexBy<Row<'mandates'>, number | undefined>(
        await ctx.db
          .selectFrom('mandates')
          .selectAll()
          .where(
            isAnyOf(
              'payer_id',
              step.flatMap((row) => idOf(row) ?? []),
            ),
          )
          .execute(),
        ({ payer_id }) => payer_id,
      );
      const isWithdrawn = await loadWithdrawn(
        ctx,
        'accounts',
        step.map((row) => [idOf(row), ...accountKeyOf(row)]),
      );
      for (const row of step) {
        const id = idOf(row);
        const payer = planPayer(session, row);
        const mandate = mandateOf(report, row, accounts.get(id), isWithdrawn(id, ...accountKeyOf(row)));
        if (mandate) {
          mandates.push({ ...mandate, payer });
          // The version moves with the account, so that a form opened before the import cannot put the old one back.
          plan.amend('payers', payer, {});
        }
        report.count(row, payer.outcome);
      }
    });

    plan.after.push((writer) =>
      writeInSteps(writer, '口座を登録中', ['mandates'], mandates, (step) =>
        saveMandates(
          writer,
          step.map(({ payer, ...mandate }) => ({ ...mandate, payer_id: present(payer.id) })),
        ),
      ),
    );
  },
);

function planPayer({ report, plan, payers: known }: Session, row: RowOf<typeof COLUMNS>): Planned<PayerId> {
  const { payer_code: code, name, kana, payer_type, phone, payment_type } = row;
  const stored = known.get(code)?.stored;
  const keys = personKeys({ name, kana: kana === undefined ? (stored?.kana ?? null) : kana });
  if (!stored && wordForPayer(code)) report.error(row, 'payer_code', `「${code}」はコードに使えません`);
  if (stored && keys.name_key !== stored.name_key) {
    const old = stored.recipient_name ?? '';
    requireSameThing(report, row, 'payer_code', false, old);
    // Someone else's invoices would appear on the personal page.
    if (stored.person_id !== null)
      report.error(
        row,
        'name',
        `登録済みの「${old}」と違います。マイページにつながる請求先の名前は、請求先の画面で変更してください`,
      );
    else report.notice(row, 'name', `${code} の名前を「${old}」から書き換えます`);
  }
  noteNewMethod(report, row, stored?.payment_type);
  if (!stored && !row.address)
    report.notice(row, 'address', `「${name}」の住所がありません。登録するまで郵送できません`);

  const planned = plan.put(
    'payers',
    stored,
    {
      recipient_name: name,
      kana,
      ...keys,
      payer_type,
      phone,
      payment_type,
      recipient_postal_code: row.postal_code,
      recipient_address: row.address,
      // A slip is paper.
      paperless: !stored || needsPaper(payment_type) ? false : undefined,
    },
    { code, ...OF_NEW_PAYER },
  );
  known.set(code, {
    row: planned,
    stored,
    code,
    name,
    payment_type: payment_type ?? (stored ?? OF_NEW_PAYER).payment_type,
    paysFor: new WeakSet(),
  });
  return planned;
}
