import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Stack,
  ToggleButton,
  ToggleButtonGroup,
} from '@mui/material';
import { useRef, useState, type ChangeEvent, type ReactElement } from 'react';
import { sendCensus, type Candidate, type SentCensus } from '@shared/api/imports/census';
import { SheetKind } from '@shared/api/imports/mappings';
import { dateInJapan } from '@shared/japanese/calendar';
import { describeFinding } from '@shared/api/imports/imports';
import { formatNumber } from '@shared/japanese/format';
import { call, type Sent } from '@renderer/platform/api';
import { useFiles, type Chosen } from '@renderer/entities/import/use-files';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { MappingStep } from '@renderer/entities/import/mapping-step';
import { refreshAll } from '@renderer/platform/queries';
import { toast } from '@renderer/ui/toast';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Hint } from '../sheet/parts';

/** A list that was taken, with its rows in doubt. It lives only as long as the screen. */
export interface Sending {
  input: Sent<typeof sendCensus>;
  candidates: Candidate[];
}

interface Props {
  customerId: number;
  /** How the facility sent its last list. */
  changesOnly: boolean;
  onSent: (sending: Sending) => void;
  onClose: () => void;
}

export function SendDialog({ customerId, changesOnly, onSent, onClose }: Props): ReactElement {
  const form = useApiForm(sendCensus, { defaults: { on: dateInJapan(new Date()) }, unguarded: true });
  const on = typedDate(useValues(form).on);
  const [changes_only, setChangesOnly] = useState(changesOnly);
  const [chosen, setChosen] = useState<{ attempt: number; files: File[] } | null>(null);
  const picker = useRef<HTMLInputElement>(null);

  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    if (target.files?.length) setChosen({ attempt: (chosen?.attempt ?? 0) + 1, files: [...target.files] });
    // Or the same file could not be chosen twice.
    target.value = '';
  }

  async function send(files: Chosen, confirmed = false): Promise<SentCensus> {
    const input = { ...files, customer_id: customerId, on, changes_only, interactive: true, confirmed };
    const { data } = await call(sendCensus, input);
    if (data.held) {
      toast(`${formatNumber(data.held.rows)}行の一覧を照合しました`);
      onSent({ input, candidates: data.candidates });
      onClose();
      refreshAll();
    }
    return data;
  }

  return (
    <Dialog open fullWidth maxWidth={chosen ? 'md' : 'sm'} onClose={onClose}>
      <DialogTitle>一覧を照合</DialogTitle>
      <DialogContent>
        <Stack spacing={2} useFlexGap sx={{ pt: 0.75 }}>
          <Fields>
            <DateInput field={form.field('on')} label="いつ現在の一覧か" required span={3} />
          </Fields>
          <ToggleButtonGroup
            exclusive
            color="primary"
            aria-label="一覧の範囲"
            value={changes_only}
            onChange={(_, value: boolean | null) => setChangesOnly(value ?? changes_only)}
          >
            <ToggleButton value={false}>入院中の全員</ToggleButton>
            <ToggleButton value>入退院などの変更分だけ</ToggleButton>
          </ToggleButtonGroup>
          {chosen ? (
            <Refused key={chosen.attempt} files={chosen.files} send={send} />
          ) : (
            <Hint>
              入院日と、患者ID（または氏名と生年月日）の列が必要です。照合しただけでは、契約は変わりません。
            </Hint>
          )}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button onClick={onClose}>キャンセル</Button>
        <Button
          variant={chosen ? 'outlined' : 'contained'}
          disabled={on === null}
          onClick={() => picker.current?.click()}
        >
          {chosen ? 'ファイルを選び直す' : 'ファイルを選ぶ'}
        </Button>
        <input ref={picker} type="file" multiple hidden onChange={choose} />
      </DialogActions>
    </Dialog>
  );
}

const ERRORS_SHOWN = 10;

/** Sends the files at once, and shows what stands in their way. */
function Refused({
  files,
  send,
}: {
  files: File[];
  send: (chosen: Chosen, confirmed?: boolean) => Promise<SentCensus>;
}): ReactElement {
  const { result, failure, answering, finish } = useFiles(send, { files, answers: [] });
  const asks = result?.sheets.some((sheet) => sheet.asks);
  const more = (result?.error_count ?? 0) - ERRORS_SHOWN;
  return (
    <>
      {failure && <Alert severity="error">{failure}</Alert>}
      {result && !result.held && (
        <Alert severity={asks || result.confirmable ? 'warning' : 'error'}>
          {result.errors.slice(0, ERRORS_SHOWN).map((error, index) => (
            <div key={index}>{error.file === '' ? error.message : describeFinding(error)}</div>
          ))}
          {more > 0 && <div>ほか {formatNumber(more)}件</div>}
          {!asks && (
            <Stack direction="row" spacing={1} sx={{ mt: 1.5 }}>
              <Button color="inherit" variant="outlined" onClick={() => answering.check()}>
                もう一度照合
              </Button>
              {result.confirmable && (
                <Button
                  color="inherit"
                  variant="outlined"
                  onClick={() => finish((chosen) => send(chosen, true))}
                >
                  このまま照合
                </Button>
              )}
            </Stack>
          )}
        </Alert>
      )}
      <MappingStep sheets={result?.sheets ?? []} kinds={[SheetKind.census]} answering={answering} />
    </>
  );
}
