import { FormControlLabel, Radio, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DataTable, type Column } from '@renderer/ui/data-table';
import type { Field } from '@renderer/ui/form/use-api-form';
import { useField } from '@renderer/ui/form/use-field';
import { MERGE_FIELDS, type MergeField, type MergePreview, type Side } from '@shared/api/stays/collation';
import type { Person } from '@shared/api/people/persons';
import { formatAddress, formatDate } from '@shared/japanese/format';
import { DETAILS, showDetail } from '@shared/rules/person-details';

const LABELS = { name: '氏名', kana: 'フリガナ', died_on: '死亡日' };

const labelOf = (field: MergeField): string =>
  field === 'name' || field === 'kana' || field === 'died_on' ? LABELS[field] : DETAILS[field].label;

function valueOf(field: MergeField, person: Person): string | null {
  if (field === 'name' || field === 'kana') return person[field];
  if (field === 'died_on') return person.died_on && formatDate(person.died_on);
  return field === 'address'
    ? formatAddress(person.postal_code, person.address)
    : showDetail(field, person[field]);
}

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
        { label: '項目', nowrap: true, cell: ({ id }) => labelOf(id) },
        column('from', '統合元（なくなる）'),
        column('to', '統合先（残る）'),
      ]}
    />
  );
}
