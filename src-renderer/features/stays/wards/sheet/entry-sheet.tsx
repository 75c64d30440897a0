import CloseIcon from '@mui/icons-material/Close';
import {
  Alert,
  Box,
  Dialog,
  DialogContent,
  DialogTitle,
  IconButton,
  Stack,
  TextField,
  Typography,
} from '@mui/material';
import { useId, useState, type ReactElement, type ReactNode } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { messageOf } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { confirmDiscard } from '@renderer/ui/form/unsaved';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { toast } from '@renderer/ui/toast';
import { isSecondTap } from '@renderer/ui/repeats';
import { makeChange } from '@shared/api/stays/changes';
import { getOffer } from '@shared/api/stays/contracts';
import type { WardStay } from '@shared/api/stays/ward-board';
import { covers, type IsoDate } from '@shared/japanese/calendar';
import { formatPeriod } from '@shared/japanese/format';
import { placeOn } from '@shared/rules/place-on';
import { pathTo } from '@shared/screens/screens';
import { describeDetail, describePlace, detailsOn } from '@shared/rules/ward-stay';
import { StayChips } from '../stay-chips';
import type { Saved } from '../undo';
import { reasonWanted, useSend } from '../use-send';
import { actionsFor, nearestIn, type Action } from './actions';
import { confirmDates } from './confirm-dates';
import { Choice, DayChooser, Hint, Row, SaveButton, type Entry } from './parts';

interface EntrySheetProps {
  stay: WardStay;
  customerId: number;
  today: IsoDate;
  /** The day that entries are for, until another is chosen. */
  date: IsoDate;
  onSaved: (saved: Saved | null) => void;
  onClose: () => void;
  /** More about the user or the day, above the actions. */
  children?: ReactNode;
}

const LINK = { underline: 'always', sx: { py: 1.5, flexShrink: 0 } } as const;

const ordersOf = ({ id, user_id }: WardStay): string =>
  pathTo('serviceUsers.receiptShipmentIndex', { id: user_id, record: JSON.stringify({ contract_id: id }) });

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** One user's entries: a tap picks the action, and the next saves it. Nothing that saves moves under the finger. */
export function EntrySheet({
  stay,
  customerId,
  today,
  date: opened,
  onSaved,
  onClose,
  children,
}: EntrySheetProps): ReactElement {
  const titleId = useId();
  const isPartner = useUser().customer !== null;
  const offer = useApi(getOffer, { id: customerId }, { quiet: true });
  const { send, failed } = useSend(makeChange);
  const [picked, setPicked] = useState<Action['Panel'] | null>(null);
  const [chosenDay, setChosenDay] = useState<IsoDate | null | undefined>();
  const [tried, setTried] = useState<{ change: Entry; words: string } | null>(null);
  const [reason, setReason] = useState('');

  const actions = actionsFor(stay, opened, today);
  const action = actions.find(({ Panel }) => Panel === picked);
  const date = chosenDay === undefined && action ? nearestIn(action.within, opened) : (chosenDay ?? null);
  const failure = tried && failed;
  const late = reasonWanted(failure?.error);

  async function save(change: Entry, words: string, given = ''): Promise<void> {
    setTried({ change, words });
    const answer = await send({ id: stay.id, version: stay.version, change, reason: given });
    if (!answer) return;
    const { entry_id } = answer.data;
    if (entry_id === undefined) toast('本社に申請しました。承認されると反映されます。', 'info');
    onSaved(entry_id === undefined ? null : { entry_id, message: `${stay.name}さん：${words}` });
    onClose();
  }

  async function saveIfMeant(change: Entry, words: string): Promise<void> {
    if (await confirmDates(change, words, today)) await save(change, words);
  }

  function pick({ Panel }: Action): void {
    setPicked(() => Panel);
    setChosenDay(undefined);
    if (!failed?.lost) setTried(null);
  }

  async function close(event: object): Promise<void> {
    if (isSecondTap(event)) return;
    if (!(failure && (failure.lost || reason !== '')) || (await confirmDiscard())) onClose();
  }

  return (
    <Dialog
      open
      fullWidth
      maxWidth="md"
      aria-labelledby={titleId}
      onClose={(event) => void close(event)}
      sx={{ '& .MuiDialog-container': { alignItems: 'flex-start' } }}
      slotProps={{ paper: { sx: { maxWidth: 780, m: 2, width: '100%', maxHeight: 'calc(100% - 32px)' } } }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 2, pl: 3, pr: 1.5, pt: 1.5 }}>
        <DialogTitle id={titleId} sx={{ p: 0, fontSize: 22, flex: 1 }}>
          {stay.name}
          <Typography component="span" color="textSecondary" sx={{ ml: 1.5 }}>
            {describePlace(placeOn(stay, opened))}
          </Typography>
        </DialogTitle>
        <TextLink to={ordersOf(stay)} {...LINK}>
          品物の注文
        </TextLink>
        <TextLink to={pathTo('contracts.edit', { id: stay.id })} {...LINK}>
          契約を開く
        </TextLink>
        <IconButton aria-label="閉じる" onClick={(event) => void close(event)}>
          <CloseIcon />
        </IconButton>
      </Box>
      <DialogContent sx={{ pt: 0 }}>
        <Stack spacing={2} useFlexGap>
          {/* Always as high as a chip, so that a colleague's entry does not move the buttons. */}
          <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.75, minHeight: 24 }}>
            <Hint>{detailsOn(stay, opened).map(describeDetail).join('、')}</Hint>
            <StayChips stay={stay} today={today} />
          </Box>
          {children}
          <Box
            role="group"
            aria-label="入力する内容"
            sx={{
              display: 'grid',
              gridTemplateColumns: 'repeat(auto-fit, minmax(104px, 1fr))',
              gap: 1,
              '& button': { px: 0, minHeight: 56 },
            }}
          >
            {actions.map((each) => (
              <Choice key={each.day} selected={each === action} onSelect={() => pick(each)}>
                {each.label}
              </Choice>
            ))}
          </Box>
          {failure && (
            <Alert
              ref={reveal}
              severity={late ? 'warning' : 'error'}
              sx={{ '& .MuiAlert-message': { flex: 1, display: 'grid', gap: 1.5 } }}
            >
              <div>
                <strong>
                  「{tried.words}」
                  {failure.lost ? 'の保存を確認できませんでした。' : 'は、まだ保存されていません。'}
                </strong>
                <br />
                {failure.lost && '通信状況を確かめて、再送してください。二重には記録されません。'}
                {!failure.lost && (late ?? messageOf(failure.error))}
                {late && isPartner && '（本社の承認後に反映されます）'}
              </div>
              {late && (
                <TextField
                  label="理由"
                  required
                  autoFocus
                  autoComplete="off"
                  value={reason}
                  onChange={({ target }) => setReason(target.value)}
                />
              )}
              {(late !== undefined || failure.lost) && (
                <Row>
                  <SaveButton
                    onClick={() =>
                      void save(tried.change, tried.words, late ? reason : String(failure.input.reason ?? ''))
                    }
                  >
                    {failure.lost ? '再送' : isPartner ? '本社に申請' : '理由を付けて保存'}
                  </SaveButton>
                </Row>
              )}
            </Alert>
          )}
          {action && (
            <Stack
              key={action.day}
              role="group"
              aria-label={action.label}
              spacing={2}
              useFlexGap
              sx={{ pt: 2.5, borderTop: 1, borderColor: 'divider' }}
            >
              {action.day !== null && (
                <DayChooser
                  label={action.day}
                  today={today}
                  value={date}
                  within={action.within}
                  onChange={setChosenDay}
                />
              )}
              <Loaded query={offer}>
                {({ data }) =>
                  date === null ? (
                    <Hint>{action.day}を選択してください。</Hint>
                  ) : !covers(action.within, date) ? (
                    <Hint>
                      {action.day}は、{formatPeriod(action.within)} の日付にしてください。
                    </Hint>
                  ) : (
                    <action.Panel
                      {...{ stay, customerId, today, date }}
                      offer={data}
                      exclusion={action.exclusion}
                      save={(change, words) => void saveIfMeant(change, words)}
                    />
                  )
                }
              </Loaded>
            </Stack>
          )}
        </Stack>
      </DialogContent>
    </Dialog>
  );
}
