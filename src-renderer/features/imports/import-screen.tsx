import CloseIcon from '@mui/icons-material/Close';
import { Alert, Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Page, Section } from '@renderer/ui/page';
import { DropZone } from './drop-zone';
import { ReportView } from './report-view';
import { Templates } from './templates';
import { useImport } from './use-import';

export default function ImportScreen(): ReactElement {
  const { files, report, failure, busy, add, remove, apply } = useImport();
  return (
    <Page title="ファイル取込" narrow>
      <Section title="ファイル">
        <Typography variant="body2" sx={{ mb: 1.5 }}>
          選ぶと内容を確認します。「取り込む」を押すまで、データは変わりません。同じ行は上書きし、削除はしません。
        </Typography>
        <DropZone onFiles={add} />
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
      </Section>
      {failure && <Alert severity="error">{failure}</Alert>}
      {report && <ReportView report={report} busy={busy} onApply={apply} />}
      <Templates />
    </Page>
  );
}
