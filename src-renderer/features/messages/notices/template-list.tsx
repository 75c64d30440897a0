import { Box, Button, Card, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { DataTable } from '@renderer/ui/data-table';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { saveTemplate, type Template } from '@shared/api/messages/notices';
import { NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { WordingInputs } from './wording-inputs';

const nameOf = ({ kind, channel }: Template): string =>
  `${NoticeKind.labelOf(kind)}（${NoticeChannel.labelOf(channel)}）`;

export function TemplateList({ templates }: { templates: readonly Template[] }): ReactElement {
  const [name, setName] = useState<string | null>(null);
  const editing = templates.find((template) => nameOf(template) === name);
  return (
    <Card>
      <DataTable
        label="ひな形の一覧"
        rows={templates}
        columns={[
          { label: '種類', nowrap: true, cell: (row) => NoticeKind.labelOf(row.kind) },
          { label: '方法', nowrap: true, cell: (row) => NoticeChannel.labelOf(row.channel) },
          {
            label: '文面',
            cell: ({ subject, body }) => (
              <>
                <Box sx={{ fontWeight: 600 }}>{subject}</Box>
                {body}
              </>
            ),
          },
          {
            label: '操作',
            align: 'right',
            cell: (row) => (
              <Button size="small" aria-label={`${nameOf(row)}を編集`} onClick={() => setName(nameOf(row))}>
                編集
              </Button>
            ),
          },
        ]}
      />
      {editing && <TemplateDialog template={editing} onClose={() => setName(null)} />}
    </Card>
  );
}

function TemplateDialog({ template, onClose }: { template: Template; onClose: () => void }): ReactElement {
  const { kind, channel, subject, body, version, standard } = template;
  const form = useApiForm(saveTemplate, {
    defaults: { kind, channel, subject, body, version },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  function restore(): void {
    for (const [name, text] of Object.entries(standard))
      form.hook.setValue(name, text, { shouldDirty: true });
  }
  return (
    <FormDialog form={form} title={`ひな形：${nameOf(template)}`} action="保存" wide onClose={onClose}>
      <WordingInputs form={form} template={template} />
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 1 }}>
        <Typography variant="body2" color="textSecondary">
          これから作る予約に使います。予約済みの通知の文面は変わりません。
        </Typography>
        <Button onClick={restore}>標準の文面に戻す</Button>
      </Box>
    </FormDialog>
  );
}
