import CloseIcon from '@mui/icons-material/Close';
import { Box, Button } from '@mui/material';
import type { ReactElement } from 'react';
import type { Files } from '@renderer/entities/import/use-files';
import { DropZone } from './drop-zone';

export function ChosenFiles({
  files,
  add,
  remove,
  hint,
}: Pick<Files<unknown>, 'files' | 'add' | 'remove'> & { hint: string }): ReactElement {
  return (
    <>
      <DropZone onFiles={add} hint={hint} />
      {files.length > 0 && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mt: 1.5 }}>
          {files.map((file, index) => (
            <Button
              key={index}
              size="small"
              variant="outlined"
              endIcon={<CloseIcon />}
              aria-label={`${file.name} を外す`}
              onClick={() => remove(file)}
            >
              {file.name}
            </Button>
          ))}
        </Box>
      )}
    </>
  );
}
