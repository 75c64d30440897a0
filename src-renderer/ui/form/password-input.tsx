import ShowIcon from '@mui/icons-material/VisibilityOutlined';
import HideIcon from '@mui/icons-material/VisibilityOffOutlined';
import { IconButton, InputAdornment, TextField } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { MIN_PASSWORD_LENGTH } from '@shared/api/office/access';
import { useField, type InputProps } from './use-field';

/** It can be shown, which catches a typo better than typing it twice. */
export function PasswordInput({ isNew, ...props }: InputProps & { isNew?: boolean }): ReactElement {
  const { text, setValue, wrapper } = useField({ help: isNew && `${MIN_PASSWORD_LENGTH}文字以上`, ...props });
  const [visible, setVisible] = useState(false);
  const toggle = (
    <InputAdornment position="end">
      <IconButton
        edge="end"
        aria-label="入力した文字を表示"
        aria-pressed={visible}
        onClick={() => setVisible(!visible)}
      >
        {visible ? <HideIcon /> : <ShowIcon />}
      </IconButton>
    </InputAdornment>
  );
  return (
    <TextField
      {...wrapper}
      type={visible ? 'text' : 'password'}
      autoComplete={isNew ? 'new-password' : 'current-password'}
      value={text}
      onChange={({ target }) => setValue(target.value)}
      slotProps={{
        inputLabel: { shrink: true },
        htmlInput: { autoCapitalize: 'none', spellCheck: false },
        input: { endAdornment: toggle },
      }}
    />
  );
}
