import * as api from '@shared/api/reports/reports';
import { addMonths, monthOf, monthsBetween } from '@shared/japanese/calendar';
import { isHeadOffice } from '../../core/actor';
import { implement } from '../../core/use-case';
import { companyFigures } from './company-figures';
import { facilityFigures } from './facility-figures';
import { waitingWork } from './waiting-work';

export const getDashboard = implement(
  api.getDashboard,
  async (ctx) => {
    const thisMonth = monthOf(ctx.today);
    const months = monthsBetween(addMonths(thisMonth, 1 - api.MONTHS_SHOWN), thisMonth);
    const figures = await (isHeadOffice(ctx.actor) ? companyFigures : facilityFigures)(ctx, months);
    return { data: { waiting: await waitingWork(ctx), ...figures } };
  },
  { transaction: 'snapshot' },
);
