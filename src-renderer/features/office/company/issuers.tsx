import { AddressInputs } from '@renderer/entities/master/address-inputs';
import { masterScreens } from '@renderer/entities/master/master-screens';
import { Facts } from '@renderer/ui/facts';
import { CheckboxInput, SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { issuers } from '@shared/api/office/issuers';
import { Rounding, TaxBasis } from '@shared/enums/billing';
import { formatAddress } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { standardTerms } from '@shared/wording/standard-terms';
import { confirmTaxBasis } from './confirm-tax-basis';
import { FeesSection } from './fees-section';
import { DisclosureSection } from './disclosure-section';

const dayName = (day: number): string => (day === 31 ? '翌月末日' : `翌月${day}日`);
const DAYS = Array.from({ length: 31 }, (_, index) => ({ value: index + 1, label: dayName(index + 1) }));

export default masterScreens({
  master: issuers,
  screens: {
    index: 'companyMaster.index',
    create: 'companyMaster.create',
    edit: 'companyMaster.edit',
    show: 'companyMaster.show',
  },
  searchHint: '名称・住所',
  columns: [
    { label: '名称', sort: 'name', cell: (row) => row.name },
    { label: '登録番号', cell: (row) => row.registration_number },
    { label: '住所', cell: (row) => row.address },
    {
      label: '請求書',
      sort: 'in_use',
      cell: (row) => row.in_use && <StatusChip label="使用中" tone="success" />,
    },
  ],
  defaults: { threshold_day: 5, due_day: 31, rounding: Rounding.down, in_use: false },
  confirmSave: async ({ in_use, tax_basis }) => !in_use || confirmTaxBasis(tax_basis),
  Inputs: ({ field }) => (
    <>
      <TextInput field={field('name')} label="名称" required autoFocus span={4} />
      <TextInput
        field={field('registration_number')}
        label="登録番号"
        help="T と13桁。月を締めるのに必要です"
        span={2}
      />
      <AddressInputs field={field} />
      <TextInput
        field={field('bank_account')}
        label="振込先"
        help="銀行・支店・種目・口座番号・名義"
        span={4}
      />
      <SelectInput
        field={field('threshold_day')}
        label="請求額確定日"
        help="この日を過ぎた法人の入力は、本社の承認が必要です"
        options={DAYS}
        span={3}
      />
      <SelectInput
        field={field('due_day')}
        label="支払期限"
        help="締めが遅れても、発行から14日は空けます"
        required
        options={DAYS}
        span={3}
      />
      <SelectInput
        field={field('tax_basis')}
        label="単価の扱い"
        help="最初の締めや退院精算の後は変更できません"
        required
        options={TaxBasis.options}
        span={3}
      />
      <SelectInput
        field={field('rounding')}
        label="消費税の端数"
        required
        options={Rounding.options}
        span={3}
      />
      <TextInput
        field={field('terms')}
        label="利用規約"
        help="お申込みの画面と申込書に載ります。空欄なら標準の規約を使います"
        placeholder={standardTerms()}
        rows={6}
      />
      <CheckboxInput
        field={field('in_use')}
        label="これから発行する請求書に使う"
        help="発行済みの請求書は変わりません"
      />
    </>
  ),
  Details: ({ row }) => (
    <>
      <Section title={row.in_use ? '請求書に使用中' : '請求書には使っていません'}>
        <Facts
          items={{
            登録番号: row.registration_number,
            住所: formatAddress(row.postal_code, row.address),
            電話番号: row.phone && formatPhone(row.phone),
            振込先: row.bank_account,
            請求額確定日: row.threshold_day && dayName(row.threshold_day),
            支払期限: dayName(row.due_day),
            消費税: `単価は${TaxBasis.labelOf(row.tax_basis)}、端数は${Rounding.labelOf(row.rounding)}`,
            利用規約: row.terms ?? `（標準の規約）\n${standardTerms()}`,
          }}
        />
      </Section>
      {row.in_use && <FeesSection />}
      {row.in_use && <DisclosureSection />}
    </>
  ),
  whenRetired: '一覧に表示されなくなります。発行済みの請求書は変わりません。',
});
