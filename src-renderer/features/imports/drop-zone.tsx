import UploadIcon from '@mui/icons-material/UploadFileOutlined';
import { Box, Button, Typography } from '@mui/material';
import { useRef, useState, type ChangeEvent, type DragEvent, type ReactElement } from 'react';

export function DropZone({
  onFiles,
  hint,
}: {
  onFiles: (files: File[]) => void;
  hint: string;
}): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  function take(files: FileList | null): void {
    if (files?.length) onFiles([...files]);
  }

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    take(target.files);
    // Otherwise choosing the same file again, once it is mended, would not count as a change.
    target.value = '';
  }

  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer.files);
  }

  return (
    <Box
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
      sx={{
        display: 'grid',
        justifyItems: 'center',
        gap: 1,
        p: 3,
        border: '2px dashed',
        borderRadius: 1,
        borderColor: over ? 'primary.main' : 'divider',
        bgcolor: over ? 'primary.light' : 'background.default',
      }}
    >
      <Button variant="outlined" startIcon={<UploadIcon />} onClick={() => input.current?.click()}>
        ファイルを選ぶ
      </Button>
      <input ref={input} type="file" multiple hidden onChange={choose} />
      <Typography variant="body2" color="textSecondary" align="center">
        ここにドロップしても追加できます。{hint}
      </Typography>
    </Box>
  );
}
