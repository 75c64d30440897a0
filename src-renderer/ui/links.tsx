import { Button, Link, type ButtonProps, type LinkProps } from '@mui/material';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';

export function TextLink(props: LinkProps & { to: string }): ReactElement {
  return <Link component={RouterLink} {...props} />;
}

export function LinkButton(props: ButtonProps & { to: string }): ReactElement {
  return <Button component={RouterLink} {...props} />;
}
