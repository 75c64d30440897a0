import { Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { Picker } from '@renderer/ui/picker';

/** Head office picks a facility. A partner has only its own. */
export function FacilityPicker({
  value,
  onChange,
}: {
  value: number | null;
  onChange: (id: number | null) => void;
}): ReactElement | null {
  if (useUser().customer) return null;
  return (
    <Picker
      source={customerSource}
      label="法人"
      placeholder="名前で検索"
      value={value}
      onChange={onChange}
      sx={{ width: 260 }}
    />
  );
}

export function Blank({ children }: { children: string }): ReactElement {
  return (
    <Card>
      <Typography variant="body2" color="textSecondary" sx={{ py: 6, textAlign: 'center' }}>
        {children}
      </Typography>
    </Card>
  );
}
