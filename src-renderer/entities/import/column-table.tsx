import {
  Box,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import type { Answer, SheetReading } from '@shared/api/imports/mappings';
import { Select } from '../../ui/select';

const ROWS_SHOWN = 3;
const IGNORE = '-';
const CLIPPED = {
  maxWidth: 150,
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
} as const;

type SheetColumn = SheetReading['columns'][number];

/** Null if it is ignored, and undefined while it waits for an answer. */
export function fieldOf(
  { name, field, state }: SheetColumn,
  { columns = {} }: Answer,
): string | null | undefined {
  if (Object.hasOwn(columns, name)) return columns[name];
  return state === 'asked' ? undefined : field;
}

interface Props {
  sheet: SheetReading;
  answer: Answer;
  onChange: (name: string, field: string | null) => void;
}

/** The sheet on its side, so that any number of columns fits: each with its first values and its field. */
export function ColumnTable({ sheet, answer, onChange }: Props): ReactElement {
  const { file, columns, fields, heading_row } = sheet;
  const rows = sheet.rows.filter(({ line }) => line > heading_row).slice(0, ROWS_SHOWN);
  const options = [
    { value: IGNORE, label: '読み込まない' },
    ...fields.map(({ heading, required }) => ({
      value: heading,
      label: required ? `${heading}（必須）` : heading,
    })),
  ];
  const label = `${file} の列`;

  return (
    <TableContainer tabIndex={0} role="group" aria-label={label}>
      <Table aria-label={label} sx={{ '& td, & tbody th': { py: 0.5 } }}>
        <TableHead>
          <TableRow>
            <TableCell>列</TableCell>
            {rows.map(({ line }) => (
              <TableCell key={line}>{line}行目</TableCell>
            ))}
            {fields.length > 0 && <TableCell sx={{ width: 250 }}>取り込む項目</TableCell>}
          </TableRow>
        </TableHead>
        <TableBody>
          {columns.map((column, index) => {
            const field = fieldOf(column, answer);
            const joined = columns.filter(
              (other) => other !== column && field && fieldOf(other, answer) === field,
            );
            if (
              field === null &&
              column.name === `${index + 1}列目` &&
              rows.every(({ cells }) => !cells[index])
            )
              return null;
            return (
              <TableRow key={column.name}>
                <TableCell component="th" scope="row" sx={{ fontWeight: 700 }}>
                  {column.name}
                </TableCell>
                {rows.map(({ line, cells }) => (
                  <TableCell key={line} sx={{ color: field === null ? 'text.secondary' : undefined }}>
                    <Box sx={CLIPPED} title={cells[index]}>
                      {cells[index]}
                    </Box>
                  </TableCell>
                ))}
                {fields.length > 0 && (
                  <TableCell>
                    <Select
                      fullWidth
                      unseenLabel={`${column.name} の項目`}
                      value={field === undefined ? '' : (field ?? IGNORE)}
                      error={field === undefined}
                      blank={field === undefined ? '選んでください' : undefined}
                      options={options}
                      onChange={({ target }) =>
                        onChange(column.name, target.value === IGNORE ? null : target.value)
                      }
                    />
                    {joined.length > 0 && (
                      <Typography variant="caption" color="textSecondary">
                        {joined.map(({ name }) => name).join('、')} とつなげます
                      </Typography>
                    )}
                  </TableCell>
                )}
              </TableRow>
            );
          })}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
