import PhoneIcon from '@mui/icons-material/Phone';
import { Button, Stack, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';

interface CallUsProps {
  /** With its hyphens. The server adds them, which spares a phone the numbering plan. */
  phone: string | null;
  children?: ReactNode;
}

/** The way forward that always works. */
export function CallUs({ phone, children = 'お困りのときは、お電話ください。' }: CallUsProps): ReactElement {
  if (phone === null)
    return (
      <Typography color="textSecondary">お困りのときは、病院・施設の窓口へお声がけください。</Typography>
    );
  return (
    <Stack spacing={0.5} sx={{ alignItems: 'start' }}>
      <Typography color="textSecondary">{children}</Typography>
      <Button href={`tel:${phone}`} startIcon={<PhoneIcon />} sx={{ fontSize: '1.25rem', ml: -0.5 }}>
        {phone}
      </Button>
    </Stack>
  );
}
