import { Box, Button, Typography } from '@mui/material';
import { useRef, type ReactElement, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Fields } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import type { FormState } from '@renderer/ui/form/use-api-form';
import type { Template } from '@shared/api/messages/notices';
import { NoticeChannel } from '@shared/enums/notices';
import { fillBlanks, smsParts, type Blanks } from '@shared/wording/notice-text';

interface WordingInputsProps {
  /** Any form with a `subject` and a `body`. */
  form: FormState;
  template: Template;
  /** A real recipient to preview it for. Without one, it has the template's examples. */
  reader?: { name: string; blanks: Blanks } | null;
}

/** The text, with what a recipient would read beside it. */
export function WordingInputs({ form, template, reader }: WordingInputsProps): ReactElement {
  const { hook } = form;
  const box = useRef<HTMLDivElement>(null);
  const [subject, body] = useWatch({ control: hook.control, name: ['subject', 'body'] }) as (string | null)[];
  const bySms = template.channel === NoticeChannel.sms;
  const filled = (text?: string | null): string => fillBlanks(text ?? '', reader?.blanks ?? template.blanks);

  function insert(name: string): void {
    const area = box.current?.querySelector<HTMLTextAreaElement>('textarea[name=body]');
    if (!area) return;
    area.setRangeText(`{${name}}`, area.selectionStart, area.selectionEnd, 'end');
    hook.setValue('body', area.value, { shouldDirty: true, shouldValidate: hook.formState.isSubmitted });
    area.focus();
  }

  return (
    <Box ref={box} sx={{ display: 'grid', gridTemplateColumns: { sm: 'repeat(2, minmax(0, 1fr))' }, gap: 2 }}>
      <div>
        <Fields>
          {!bySms && <TextInput field={{ form, name: 'subject' }} label="件名" required />}
          <TextInput
            field={{ form, name: 'body' }}
            label="本文"
            required
            rows={5}
            help={`法人名・病棟名・利用者の氏名${bySms ? '・電話番号' : ''}は書かないでください。`}
          />
        </Fields>
        <Box
          role="group"
          aria-label="本文に差し込む"
          sx={{ mt: 1, display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 0.5 }}
        >
          <Typography variant="caption" color="textSecondary">
            差し込み
          </Typography>
          {Object.keys(template.blanks).map((name) => (
            <Button
              key={name}
              size="small"
              variant="outlined"
              sx={{ minWidth: 0, px: 1 }}
              onClick={() => insert(name)}
            >
              {name}
            </Button>
          ))}
        </Box>
      </div>
      <Message
        title={reader ? `プレビュー（${reader.name} 様あて）` : 'プレビュー（見本）'}
        foot={bySms && `${filled(body).length}文字・SMS ${smsParts(filled(body))}通分の料金`}
      >
        {!bySms && <Box sx={{ mb: 1, fontWeight: 700 }}>{filled(subject)}</Box>}
        {filled(body)}
      </Message>
    </Box>
  );
}

function Message({
  title,
  foot,
  children,
}: {
  title: string;
  foot: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Box
      component="section"
      aria-label="プレビュー"
      sx={{ p: 1.5, borderRadius: 1, bgcolor: 'background.default' }}
    >
      <Typography variant="caption" color="textSecondary">
        {title}
      </Typography>
      <Box
        sx={{
          my: 0.5,
          p: 1.5,
          borderRadius: 2,
          bgcolor: 'background.paper',
          typography: 'body2',
          whiteSpace: 'pre-wrap',
        }}
      >
        {children}
      </Box>
      <Typography variant="caption" color="textSecondary">
        {foot}
      </Typography>
    </Box>
  );
}
