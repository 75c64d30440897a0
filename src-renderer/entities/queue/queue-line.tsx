import { Box, ButtonBase, Checkbox } from '@mui/material';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { isTyping } from './use-keys';

export interface Line {
  chip: ReactNode;
  /** What the item is, and where it is from. */
  notes: string[];
}

interface QueueLineProps extends Line {
  name: string;
  open: boolean;
  onOpen: () => void;
  /** Without it, the line has no box to tick. */
  onTick?: () => void;
  ticked: boolean;
}

const NOTE = {
  display: 'block',
  fontSize: 12,
  color: 'text.secondary',
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
} as const;

export function QueueLine({ name, chip, notes, open, onOpen, onTick, ticked }: QueueLineProps): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    // Focus follows the open item, so that the keys work at once, but is never taken from a search or a tab.
    if (!open || isTyping(activeElement) || activeElement?.matches('[role="tab"]:focus-visible')) return;
    button.current?.focus();
  }, [open]);

  return (
    <Box
      component="li"
      sx={{
        display: 'flex',
        alignItems: 'center',
        borderTop: 1,
        borderColor: 'divider',
        bgcolor: open ? 'primary.light' : undefined,
      }}
    >
      {onTick && (
        <Checkbox
          size="small"
          checked={ticked}
          onChange={onTick}
          slotProps={{ input: { 'aria-label': `${name}を選択` } }}
        />
      )}
      <ButtonBase
        ref={button}
        aria-current={open}
        onClick={onOpen}
        sx={{
          flex: 1,
          minWidth: 0,
          display: 'block',
          textAlign: 'left',
          typography: 'body2',
          py: 1,
          pr: 1.5,
          pl: onTick ? 1 : 2,
          '&:focus-visible': { outlineOffset: -2 },
        }}
      >
        <Box
          component="span"
          sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 1 }}
        >
          <strong>{name}</strong>
          {chip}
        </Box>
        {notes.map((note, index) => (
          <Box key={index} component="span" sx={NOTE}>
            {note}
          </Box>
        ))}
      </ButtonBase>
    </Box>
  );
}
