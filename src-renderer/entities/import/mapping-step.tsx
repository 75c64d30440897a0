import ExpandIcon from '@mui/icons-material/ExpandMore';
import { Accordion, AccordionDetails, AccordionSummary, Box, Button, Typography } from '@mui/material';
import { useId, useState, type ReactElement } from 'react';
import { SheetKind, type SheetReading } from '@shared/api/imports/mappings';
import { Section } from '../../ui/page';
import { StatusChip } from '../../ui/status-chip';
import { SheetMapping } from './sheet-mapping';
import type { Answering } from './use-files';

interface Props {
  sheets: readonly SheetReading[];
  /** What a sheet may be said to be here. */
  kinds: readonly SheetKind[];
  answering: Answering;
}

/** How each sheet was read. Only those that need an answer are open. */
export function MappingStep({ sheets, kinds, answering }: Props): ReactElement | null {
  if (sheets.length === 0) return null;
  return (
    <Section title="列の対応" flush>
      {sheets.map((sheet, index) => (
        <SheetPanel key={`${index} ${sheet.file}`} sheet={sheet} kinds={kinds} answering={answering} />
      ))}
      {answering.isEdited && (
        <Box
          sx={{
            position: 'sticky',
            bottom: 0,
            display: 'flex',
            alignItems: 'center',
            justifyContent: 'end',
            gap: 2,
            p: 2,
            borderTop: 1,
            borderColor: 'divider',
            bgcolor: 'background.paper',
          }}
        >
          <Typography variant="body2" color="textSecondary">
            同じ見出しの表は、次回からこの対応で読み込みます。
          </Typography>
          <Button variant="contained" onClick={() => answering.check()}>
            この対応で確認する
          </Button>
        </Box>
      )}
    </Section>
  );
}

function SheetPanel({
  sheet,
  kinds,
  answering,
}: Omit<Props, 'sheets'> & { sheet: SheetReading }): ReactElement {
  const id = useId();
  const [toggled, setToggled] = useState<{ of: SheetReading; open: boolean }>();
  const { file, kind, asks, saved } = sheet;
  const answer = answering.draft.find((each) => each.file === file) ?? { file };
  return (
    <Accordion
      disableGutters
      square
      elevation={0}
      expanded={toggled?.of === sheet ? toggled.open : asks || toggled?.open === true}
      onChange={(_, open) => setToggled({ of: sheet, open })}
      slotProps={{ transition: { unmountOnExit: true } }}
      sx={{ borderTop: 1, borderColor: 'divider', '&::before': { display: 'none' } }}
    >
      <AccordionSummary id={id} aria-controls={`${id}-body`} expandIcon={<ExpandIcon />}>
        <Box
          component="span"
          sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5, typography: 'body2' }}
        >
          <b>{file}</b>
          {kind && SheetKind.labelOf(kind)}
          {asks ? (
            <StatusChip label="要確認" tone="warning" />
          ) : (
            saved && <StatusChip label="保存した対応" tone="info" />
          )}
        </Box>
      </AccordionSummary>
      <AccordionDetails sx={{ pt: 1 }}>
        <SheetMapping sheet={sheet} kinds={kinds} answer={answer} answering={answering} />
      </AccordionDetails>
    </Accordion>
  );
}
