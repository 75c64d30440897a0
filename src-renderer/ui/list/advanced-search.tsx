import AddIcon from '@mui/icons-material/Add';
import CloseIcon from '@mui/icons-material/Close';
import TuneIcon from '@mui/icons-material/Tune';
import {
  Box,
  Button,
  Chip,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  IconButton,
  TextField,
} from '@mui/material';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { condition, conditions, MAX_CONDITIONS, signsFor, type Condition } from '@shared/api/kit/conditions';
import { present } from '@shared/kit/collections';
import type { Choices } from '@shared/enums/define';
import { SearchSign } from '@shared/enums/search';
import { keepImeKeys } from '../ime';
import { Select } from '../select';
import { useFilter } from '../url-params';

interface Fields<Item extends number> {
  items: Choices<Item>;
  dateItems: readonly number[];
}

/** Rows of field, operator and value, kept in the address as `where`. */
export function AdvancedSearch<Item extends number>(fields: Fields<Item>): ReactElement {
  const [where, setWhere] = useFilter('where');
  const [open, setOpen] = useState(false);
  const rows = conditions(fields.items, fields.dateItems).safeParse(where).data ?? [];
  const apply = (next: Condition<Item>[]): void => setWhere(next.length === 0 ? null : JSON.stringify(next));

  return (
    <>
      <Button startIcon={<TuneIcon />} onClick={() => setOpen(true)}>
        詳細検索
      </Button>
      {rows.map((row, index) => (
        <Chip
          key={index}
          label={`${fields.items.labelOf(row.item)}が「${row.value}」${SearchSign.labelOf(row.sign)}`}
          onDelete={() => apply(rows.filter((other) => other !== row))}
        />
      ))}
      {open && <ConditionsDialog {...fields} initial={rows} onApply={apply} onClose={() => setOpen(false)} />}
    </>
  );
}

type DialogProps<Item extends number> = Fields<Item> & {
  initial: Condition<Item>[];
  onApply: (rows: Condition<Item>[]) => void;
  onClose: () => void;
};

function ConditionsDialog<Item extends number>({
  items,
  dateItems,
  initial,
  onApply,
  onClose,
}: DialogProps<Item>): ReactElement {
  const signFor = (item: number): SearchSign => present(signsFor(item, dateItems).options[0]).value;
  const { value: firstItem } = present(items.options[0]);
  const blank = { item: firstItem, sign: signFor(firstItem), value: '' };
  const [rows, setRows] = useState(initial.length > 0 ? initial : [blank]);
  const [tried, setTried] = useState(false);

  const checked = rows.map((row) =>
    row.value.trim() === '' ? null : condition(items, dateItems).safeParse(row),
  );
  const edit = (index: number, values: Partial<Condition<Item>>): void =>
    setRows(rows.map((row, at) => (at === index ? { ...row, ...values } : row)));

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setTried(true);
    if (checked.some((result) => result?.error)) return;
    onApply(checked.flatMap((result) => result?.data ?? []));
    onClose();
  }

  return (
    <Dialog open fullWidth onClose={onClose}>
      <form onSubmit={submit} onKeyDownCapture={keepImeKeys}>
        <DialogTitle>詳細検索</DialogTitle>
        <DialogContent>
          {rows.map((row, index) => {
            const error = tried ? checked[index]?.error?.issues[0]?.message : undefined;
            return (
              <Box
                key={index}
                role="group"
                aria-label={`条件${index + 1}`}
                sx={{
                  display: 'grid',
                  gridTemplateColumns: '180px 1fr 120px auto',
                  gap: 1,
                  py: 1,
                  alignItems: 'start',
                }}
              >
                <Select
                  label="項目"
                  autoFocus
                  options={items.options}
                  value={row.item}
                  onChange={({ target }) =>
                    edit(index, { item: Number(target.value) as Item, sign: signFor(Number(target.value)) })
                  }
                />
                <TextField
                  label="値"
                  value={row.value}
                  error={error !== undefined}
                  helperText={error}
                  placeholder={dateItems.includes(row.item) ? '年/月/日' : undefined}
                  onChange={({ target }) => edit(index, { value: target.value })}
                  slotProps={{ inputLabel: { shrink: true } }}
                />
                <Select
                  label="条件"
                  options={signsFor(row.item, dateItems).options}
                  value={row.sign}
                  onChange={({ target }) => edit(index, { sign: Number(target.value) as SearchSign })}
                />
                <IconButton
                  aria-label="この条件を外す"
                  onClick={() => setRows(rows.filter((other) => other !== row))}
                >
                  <CloseIcon fontSize="small" />
                </IconButton>
              </Box>
            );
          })}
          <Button
            startIcon={<AddIcon />}
            disabled={rows.length >= MAX_CONDITIONS}
            onClick={() => setRows([...rows, blank])}
          >
            条件を追加
          </Button>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          <Button onClick={onClose}>キャンセル</Button>
          <Button type="submit" variant="contained">
            検索
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
