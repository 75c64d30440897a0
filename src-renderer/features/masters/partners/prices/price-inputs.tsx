import type { ReactElement } from 'react';
import { DateInput } from '@renderer/ui/form/date-input';
import { SelectInput, YenInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';
import { TaxBasis, TaxCategory } from '@shared/enums/billing';
import { addMonths, dateInJapan, firstDayOf, monthOf, type IsoDate } from '@shared/japanese/calendar';

/** The first day of this month, or of one so many months on. */
export const monthStart = (ahead: number): IsoDate =>
  firstDayOf(addMonths(monthOf(dateInJapan(new Date())), ahead));

interface PriceInputsProps {
  field: (name: 'unit_price' | 'tax_category' | 'valid_from') => Field;
  basis: TaxBasis | undefined;
  dateHelp?: string;
}

export function PriceInputs({ field, basis, dateHelp }: PriceInputsProps): ReactElement {
  return (
    <>
      <YenInput
        field={field('unit_price')}
        label={basis ? `単価（${TaxBasis.labelOf(basis)}）` : '単価'}
        required
        autoFocus
        span={2}
      />
      <SelectInput
        field={field('tax_category')}
        label="税区分"
        required
        options={TaxCategory.options}
        span={2}
      />
      <DateInput field={field('valid_from')} label="適用開始日" help={dateHelp} required span={2} />
    </>
  );
}
