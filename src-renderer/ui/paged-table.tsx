import { TablePagination } from '@mui/material';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { DataTable } from './data-table';

const PER_PAGE = 50;

/** For rows that are all at hand. A list that the server pages is a `ListView`. */
export function PagedTable<Row extends object>({
  rows,
  ...table
}: ComponentProps<typeof DataTable<Row>>): ReactElement {
  const [wanted, setPage] = useState(0);
  const page = Math.max(0, Math.min(wanted, Math.ceil(rows.length / PER_PAGE) - 1));
  return (
    <>
      <DataTable {...table} rows={rows.slice(page * PER_PAGE, (page + 1) * PER_PAGE)} />
      {rows.length > PER_PAGE && (
        <TablePagination
          component="div"
          count={rows.length}
          page={page}
          rowsPerPage={PER_PAGE}
          rowsPerPageOptions={[]}
          onPageChange={(_, next) => setPage(next)}
        />
      )}
    </>
  );
}
