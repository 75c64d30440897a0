import * as api from '@shared/api/office/company';
import { SystemStatus } from '@shared/enums/office';
import { publishedEnums } from '@shared/enums/published';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { canSms } from '../outbox/queue-sms';
import { profileInUse } from './billing-terms';
import { contactOf } from './contact';

export const getEnums = implement(api.getEnums, () =>
  Object.fromEntries(Object.entries(publishedEnums).map(([kind, { options }]) => [kind, [...options]])),
);

export const getSystemStatus = implement(api.getSystemStatus, async ({ db, app }) => {
  const company = await db.selectFrom('companies').selectAll().orderBy('id').limit(1).executeTakeFirst();
  return {
    data: {
      company_name: company?.name ?? 'Hiyori',
      system_status: company?.system_status ?? SystemStatus.running,
      stop_notice: company?.stop_notice ?? null,
      phone: company ? (await contactOf(db, company.id)).phone : null,
      sms: canSms(app.settings),
      demo: app.settings.demo,
    },
  };
});

export const getSession = implement(api.getSession, ({ db, companyId }) =>
  db
    .selectFrom('companies')
    .select(['id as company_id', 'name as company_name'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow(),
);

export const getThresholdDay = implement(api.getThresholdDay, async (ctx, { companyId }) => {
  if (companyId !== ctx.companyId) throw notFound();
  return (await profileInUse(ctx)).threshold_day;
});
