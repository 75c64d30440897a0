import type { Issuer } from '@shared/api/billing/invoice-parts';
import type { CommissionLine } from '@shared/api/billing/statements';
import type { Rounding } from '@shared/enums/billing';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { CustomerId } from '../known';
import type { Identified } from './columns';

export interface StatementTables {
  commission_statements: Identified & {
    customer_id: CustomerId;
    month: Month;
    issued_on: IsoDate;
    customer_name: string;
    issuer: Issuer;
    rounding: Rounding;
    lines: CommissionLine[];
    amount: number;
  };
}
