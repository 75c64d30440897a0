import AccountIcon from '@mui/icons-material/AccountCircleOutlined';
import ExpandIcon from '@mui/icons-material/ExpandMore';
import { Button, Menu, MenuItem } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { pathTo } from '@shared/screens/screens';
import { endSession, useUser } from '../../entities/login/login';
import { confirmDiscard, unsavedForms } from '../../ui/form/unsaved';
import { toastError } from '../../ui/toast';
import { showShortcuts } from '../shortcuts-dialog';

export function ProfileMenu(): ReactElement {
  const { name } = useUser();
  const [anchor, setAnchor] = useState<Element | null>(null);

  async function logOut(): Promise<void> {
    setAnchor(null);
    if (unsavedForms.size === 0 || (await confirmDiscard())) await endSession();
  }

  function listShortcuts(): void {
    setAnchor(null);
    showShortcuts();
  }

  return (
    <>
      <Button
        color="inherit"
        startIcon={<AccountIcon />}
        endIcon={<ExpandIcon />}
        aria-haspopup="menu"
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        sx={{ flexShrink: 0 }}
      >
        {name}
      </Button>
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <MenuItem component={Link} to={pathTo('changepassword')} onClick={() => setAnchor(null)}>
          パスワード変更
        </MenuItem>
        <MenuItem onClick={listShortcuts}>ショートカット一覧</MenuItem>
        <MenuItem onClick={() => void logOut().catch(toastError)}>ログアウト</MenuItem>
      </Menu>
    </>
  );
}
