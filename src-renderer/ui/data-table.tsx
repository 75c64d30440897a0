import {
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  TableSortLabel,
  Typography,
  useMediaQuery,
} from '@mui/material';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { TextLink } from './links';

export interface Column<Row, Sort extends string = string> {
  label: string;
  cell: (row: Row) => ReactNode;
  /** Yen and counts go to the right. */
  align?: 'right' | 'center';
  nowrap?: boolean;
  /** Left out on a tablet, so that the rest fit. Only for what the row's own page also shows. */
  minor?: boolean;
  sort?: Sort;
}

interface DataTableProps<Row> {
  /** Names the table for a screen reader. */
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  /** Makes the first cell a link, and the whole row follow it. */
  linkOf?: (row: Row) => string;
  /** A sort key, with a leading minus when descending. */
  sort?: string;
  onSort?: (sort: string) => void;
  empty?: ReactNode;
  /** A `TableFooter`, for totals. */
  footer?: ReactNode;
}

export function DataTable<Row extends object>({
  label,
  rows,
  columns: all,
  linkOf,
  sort,
  onSort,
  empty,
  footer,
}: DataTableProps<Row>): ReactElement {
  const navigate = useNavigate();
  const narrow = useMediaQuery((theme) => theme.breakpoints.down('lg'), { noSsr: true });
  const columns = all.filter(({ minor }) => !(minor && narrow));
  if (rows.length === 0) {
    return (
      <Typography component="div" variant="body2" color="textSecondary" sx={{ px: 2, pb: 2 }}>
        {empty ?? 'ありません。'}
      </Typography>
    );
  }

  function follow(event: MouseEvent, to: string): void {
    const onControl = event.target instanceof Element && event.target.closest('a, button, input') !== null;
    // Dragging across a number to copy it is no click.
    if (!onControl && !getSelection()?.toString()) void navigate(to);
  }

  return (
    <TableContainer tabIndex={0} role="group" aria-label={label}>
      <Table aria-label={label}>
        <TableHead>
          <TableRow>
            {columns.map((column) => (
              <Heading key={column.label} column={column} sort={sort} onSort={onSort} />
            ))}
          </TableRow>
        </TableHead>
        <TableBody sx={footer ? undefined : { '& tr:last-child td': { border: 0 } }}>
          {rows.map((row, index) => (
            <TableRow
              key={'id' in row ? String(row.id) : index}
              hover={linkOf !== undefined}
              onClick={linkOf && ((event: MouseEvent) => follow(event, linkOf(row)))}
              sx={linkOf && { cursor: 'pointer' }}
            >
              {columns.map(({ label: heading, cell, align, nowrap }, position) => (
                <TableCell key={heading} align={align} sx={nowrap ? { whiteSpace: 'nowrap' } : undefined}>
                  {linkOf && position === 0 ? <TextLink to={linkOf(row)}>{cell(row)}</TextLink> : cell(row)}
                </TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
        {footer}
      </Table>
    </TableContainer>
  );
}

function Heading<Row>({
  column,
  sort,
  onSort,
}: { column: Column<Row> } & Pick<DataTableProps<Row>, 'sort' | 'onSort'>): ReactElement {
  const key = column.sort;
  if (key === undefined || !onSort) return <TableCell align={column.align}>{column.label}</TableCell>;
  const direction = sort === key ? 'asc' : sort === `-${key}` ? 'desc' : undefined;
  return (
    <TableCell align={column.align} sortDirection={direction}>
      <TableSortLabel
        active={direction !== undefined}
        direction={direction}
        onClick={() => onSort(direction === 'asc' ? `-${key}` : key)}
      >
        {column.label}
      </TableSortLabel>
    </TableCell>
  );
}
