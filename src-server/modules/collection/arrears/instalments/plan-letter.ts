import * as api from '@shared/api/collection/deferrals';
import { PlanState } from '@shared/enums/arrears';
import { present } from '@shared/kit/collections';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { honorificOf } from '@server/modules/billing/invoices/documents/invoice-document';
import { loadAddressees } from '@server/modules/billing/payers/addressees';
import { loadStoreSettings, slipFor } from '@server/modules/billing/slips/slip';
import { loadAbout } from '../letter-about';
import { paysAtStores, windowAddress } from '../letter-of';
import { issuerOf } from '../plan-reminders';
import { about, findStanding } from '../standings';
import type { PlanLetter } from './draw-plan';

/** Two equal slips paid at one till in one minute would be reported as one payment. A last day tells them apart. */
const SLIP_DAYS = 365;

export const getPlanPdf = implement(
  api.getPlanPdf,
  async (ctx, { id }) => {
    const payer = await findStanding(ctx, id);
    const { plan } = payer;
    if (!plan) throw conflict('進行中の分割払いはありません。');
    if (plan.state === PlanState.broken)
      throw conflict(
        'お支払いが遅れているため、この予定ではご案内できません。分割払いを登録し直してください。',
      );
    const addressee = present((await loadAddressees(ctx.db, [payer.id]))[0]);
    if (addressee.recipient_name !== plan.agreed_with)
      throw conflict(
        `宛名が、約束した${plan.agreed_with}さんから変わっています。分割払いを登録し直してください。`,
      );

    const issuer = await issuerOf(ctx);
    const settings = paysAtStores(addressee) ? await loadStoreSettings(ctx) : null;
    const store = settings && { ...settings, valid_days: settings.valid_days ?? SLIP_DAYS };
    const letter: PlanLetter = {
      sent_on: ctx.today,
      made_on: plan.made_on,
      to: windowAddress(addressee),
      issuer,
      about: (await loadAbout(ctx, [payer]))(payer),
      invoice_number:
        payer.debts.find(({ key, number }) => number !== null && plan.debt_keys.includes(key))?.number ??
        null,
      instalments: plan.instalments.map((instalment, index) => ({
        ...instalment,
        slip: slipFor(
          store,
          {
            target: { kind: 'payer', number: payer.id },
            amount: instalment.remaining,
            tax: null,
            due_on: instalment.due_on,
            reissues: index % 10,
            payer_name: addressee.recipient_name,
            honorific: honorificOf(addressee),
            issuer_name: issuer.name,
            subject: `ご利用料金 第${index + 1}回`,
          },
          ctx.today,
        ),
      })),
    };
    ctx.audit(about(payer));
    const title = `分割払いのご案内_${ctx.today}_${plan.id}`;
    return { filename: `${title}.pdf`, body: pdfOf([letter], 'instalmentPlan', title, ctx.now) };
  },
  { transaction: 'snapshot' },
);
