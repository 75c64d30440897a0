import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { Part as Share, Suggestion } from '@shared/api/collection/bank-transfers';
import { formatYen } from '@shared/japanese/format';
import { ledgerPath } from '@renderer/entities/payer/names';
import { Key } from '@renderer/entities/queue/key-bar';
import { Part } from '@renderer/entities/queue/open-item';
import { useKeys } from '@renderer/entities/queue/use-keys';
import { TextLink } from '@renderer/ui/links';

interface Props {
  suggestions: Suggestion[];
  onPick: (parts: Share[]) => void;
}

/** Each is picked by its number. */
export function Suggestions({ suggestions, onPick }: Props): ReactElement {
  useKeys(
    Object.fromEntries(
      suggestions.flatMap(({ parts }, index) =>
        ['Digit', 'Numpad'].map((keys) => [`${keys}${index + 1}`, () => onPick(parts)]),
      ),
    ),
  );
  return (
    <Part title="候補">
      <Stack spacing={1}>
        {suggestions.length === 0 && (
          <Typography variant="body2" color="textSecondary">
            番号・名義・金額の合う請求先はありません。
          </Typography>
        )}
        {suggestions.map(({ reasons, cautions, parts }, index) => (
          <Box
            key={index}
            sx={{
              display: 'flex',
              alignItems: 'start',
              gap: 2,
              p: 1.5,
              border: 1,
              borderColor: 'divider',
              borderRadius: 1,
            }}
          >
            <Box sx={{ flex: 1, minWidth: 0, typography: 'body2' }}>
              {parts.map((part) => (
                <Box
                  key={`${part.payer_id} ${part.debt_id}`}
                  sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 2 }}
                >
                  <TextLink to={ledgerPath({ id: part.payer_id, user_id: part.user_id })}>
                    {part.payer_label}
                  </TextLink>
                  <span>{part.debt_label}</span>
                  {part.debt_id !== null && <strong>未入金 {formatYen(part.remaining)}</strong>}
                </Box>
              ))}
              <Typography variant="body2" color="textSecondary" sx={{ mt: 0.5 }}>
                {reasons.join('・')}
              </Typography>
              {cautions.map((caution) => (
                <Alert key={caution} severity="warning" role="note" sx={{ mt: 1, py: 0 }}>
                  {caution}
                </Alert>
              ))}
            </Box>
            <Button
              size="small"
              variant={index === 0 ? 'contained' : 'outlined'}
              aria-label={`候補${index + 1}で消し込む`}
              aria-keyshortcuts={String(index + 1)}
              onClick={() => onPick(parts)}
              sx={{ gap: 0.5 }}
            >
              消し込む <Key>{String(index + 1)}</Key>
            </Button>
          </Box>
        ))}
      </Stack>
    </Part>
  );
}
