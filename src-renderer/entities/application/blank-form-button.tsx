import PrintIcon from '@mui/icons-material/PrintOutlined';
import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { printBlankForm } from '@shared/api/families/applications';
import { Picker } from '../../ui/picker';
import { customerSource } from '../customer/customer-picker';
import { useUser } from '../login/login';
import { usePaper } from '@renderer/ui/use-paper';

/** A facility's application form, with its plans and prices. Head office is asked which facility. */
export function BlankFormButton(): ReactElement {
  const own = useUser().customer;
  const [asking, setAsking] = useState(false);
  const [show, paper] = usePaper();
  function print(id: number | null): void {
    setAsking(false);
    if (id !== null) show(printBlankForm, { id });
  }
  return (
    <>
      <Button startIcon={<PrintIcon />} onClick={() => (own ? print(own.id) : setAsking(true))}>
        白紙の申込書
      </Button>
      {asking && (
        <Dialog open fullWidth maxWidth="xs" onClose={() => setAsking(false)}>
          <DialogTitle>白紙の申込書</DialogTitle>
          <DialogContent>
            <Picker
              autoFocus
              label="法人"
              placeholder="名前で検索"
              source={customerSource}
              value={null}
              onChange={print}
              sx={{ mt: 1 }}
            />
          </DialogContent>
          <DialogActions>
            <Button onClick={() => setAsking(false)}>キャンセル</Button>
          </DialogActions>
        </Dialog>
      )}
      {paper}
    </>
  );
}
