import { FormControlLabel, Radio, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, type Column } from '@renderer/ui/data-table';
import type { Field } from '@renderer/ui/form/use-api-form';
import { useField } from '@renderer/ui/form/use-field';
import { MERGE_FIELDS, type MergeField, type MergePreview, type Side } from '@shared/api/collation';
import type { Person } from '@shared/api/people';
import { Gender } from '@shared/enums/people';
import { formatAddress, formatDate } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';

const SHOWN: Record<MergeField, [label: string, show: (person: Person) => string | null]> = {
  name: ['氏名', ({ name }) => name],
  kana: ['フリガナ', ({ kana }) => kana],
  birthday: ['生年月日', ({ birthday }) => birthday && formatDate(birthday)],
  gender: ['性別', ({ gender }) => gender && Gender.labelOf(gender)],
  address: ['住所', ({ postal_code, address }) => formatAddress(postal_code, address)],
  phone: ['電話番号', ({ phone }) => phone && formatPhone(phone)],
  mobile: ['携帯番号', ({ mobile }) => mobile && formatPhone(mobile)],
  died_on: ['死亡日', ({ died_on }) => died_on && formatDate(died_on)],
};

const valueOf = (field: MergeField, person: Person): string | null => SHOWN[field][1](person);

/** To begin with, the kept record stays as it is and only its blanks are filled. */
export function blanksToFill({ from, to }: MergePreview): MergeField[] {
  return MERGE_FIELDS.filter((field) => valueOf(field, to) === null && valueOf(field, from) !== null);
}

/** The two records side by side, with a choice wherever they differ. */
export function FieldChoices({ preview, field }: { preview: MergePreview; field: Field }): ReactElement {
  const { value, setValue } = useField({ field, label: '残す内容' });
  const take = value as MergeField[];
  const rows = MERGE_FIELDS.map((id) => ({
    id,
    from: valueOf(id, preview.from),
    to: valueOf(id, preview.to),
  })).filter(({ id, from, to }) => id !== 'died_on' || from !== null || to !== null);

  const column = (side: Side, heading: string): Column<(typeof rows)[number]> => ({
    label: `${heading} ${preview[side].code}`,
    cell: (row) =>
      row.from === row.to ? (
        <Typography variant="body2" color="textSecondary" sx={{ pl: 3.5 }}>
          {row[side] ?? '—'}
        </Typography>
      ) : (
        <FormControlLabel
          label={row[side] ?? '（空欄）'}
          // A merge never drops a death.
          disabled={row.id === 'died_on' && row[side] === null}
          control={
            <Radio
              size="small"
              name={row.id}
              checked={take.includes(row.id) === (side === 'from')}
              onChange={() =>
                setValue([...take.filter((id) => id !== row.id), ...(side === 'from' ? [row.id] : [])])
              }
              sx={{ p: 0.5 }}
            />
          }
          slotProps={{ typography: { variant: 'body2' } }}
          sx={{ m: 0 }}
        />
      ),
  });

  return (
    <DataTable
      label="項目ごとの比較"
      rows={rows}
      columns={[
        { label: '項目', nowrap: true, cell: ({ id }) => SHOWN[id][0] },
        column('from', '統合元（なくなる）'),
        column('to', '統合先（残る）'),
      ]}
    />
  );
}
