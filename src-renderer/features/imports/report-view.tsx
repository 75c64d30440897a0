import { Alert, Box, Button } from '@mui/material';
import { useEffect, useRef, type ReactElement } from 'react';
import { describeClosedMonths } from '@shared/api/imports/effects';
import { ImportKind, SheetKind } from '@shared/api/imports/mappings';
import { describeErrors, type ImportReport, type Tally } from '@shared/api/imports/imports';
import { sum } from '@shared/kit/collections';
import { formatNumber } from '@shared/japanese/format';
import { EffectTable } from '@renderer/entities/import/effect-table';
import { Findings } from '@renderer/entities/import/findings';
import { MappingStep } from '@renderer/entities/import/mapping-step';
import { Remarks } from '@renderer/entities/import/remarks';
import type { Answering } from '@renderer/entities/import/use-files';
import { PaymentFileTable } from '@renderer/entities/payment-file/payment-file-table';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';

const KINDS = [...ImportKind.options.map(({ value }) => value), SheetKind.statement];

const COLUMNS: Column<Tally>[] = [
  { label: 'ファイル', cell: ({ file }) => file },
  { label: '種類', cell: ({ kind }) => SheetKind.labelOf(kind), nowrap: true },
  { label: '新規', cell: ({ added }) => formatNumber(added), align: 'right' },
  { label: '変更', cell: ({ changed }) => formatNumber(changed), align: 'right' },
  { label: '変更なし', cell: ({ unchanged }) => formatNumber(unchanged), align: 'right' },
];

interface Props {
  report: ImportReport;
  busy: boolean;
  answering: Answering;
  onApply: () => void;
}

export function ReportView(props: Props): ReactElement {
  const { report, answering } = props;
  const { applied, effect, sheets, files, errors, payment_files } = report;
  const passed = errors.length === 0;
  const verdict = useRef<HTMLDivElement>(null);
  // The mapping is answered further down the page.
  useEffect(() => {
    verdict.current?.scrollIntoView({ block: 'nearest' });
  }, [report]);
  return (
    <>
      <Box ref={verdict} sx={{ scrollMarginBlock: 80 }}>
        <Verdict {...props} />
      </Box>
      {!sheets.some(({ asks }) => asks) && <Findings title="エラー" findings={errors} />}
      {passed && (
        <Section title="金額への影響" flush>
          <EffectTable effect={effect} />
        </Section>
      )}
      {passed && files.length > 0 && (
        <Section title={applied ? '取り込んだ行' : '取り込む行'} flush>
          <DataTable label="ファイルごとの行数" columns={COLUMNS} rows={files} />
        </Section>
      )}
      {passed && payment_files.length > 0 && (
        <Section title="入金ファイル" flush>
          <PaymentFileTable files={payment_files} />
        </Section>
      )}
      <MappingStep sheets={sheets} kinds={KINDS} answering={answering} />
      {sheets.some(({ asks }) => asks) && <Findings title="エラー" findings={errors} />}
      <Remarks found={report} />
    </>
  );
}

function Verdict({ report, busy, answering, onApply }: Props): ReactElement {
  const added = sum([...report.files, ...report.payment_files], (tally) => tally.added);
  const changed = sum(report.files, (tally) => tally.changed);
  const counts = `新規 ${formatNumber(added)}行、変更 ${formatNumber(changed)}行`;

  if (report.applied) return <Alert severity="success">{counts}を取り込みました。</Alert>;
  if (report.sheets.some(({ asks }) => asks))
    return (
      <Alert severity="warning">
        読み方を決められない表があります。「列の対応」で、赤枠の欄を選んでください。
      </Alert>
    );
  if (report.error_count > 0) {
    return (
      <Alert severity="error">{describeErrors(report).headline}ファイルを直して、選び直してください。</Alert>
    );
  }
  if (added + changed === 0) return <Alert severity="info">新しい行も、変更のある行もありません。</Alert>;
  const closed = describeClosedMonths(report.effect);
  return (
    <Alert
      severity={closed ? 'warning' : 'info'}
      sx={{ alignItems: 'center', '& .MuiAlert-action': { p: 0, pl: 2, mr: 0 } }}
      action={
        <Button variant="contained" disabled={busy || answering.isEdited} onClick={onApply}>
          取り込む
        </Button>
      }
    >
      {counts}を取り込めます。{closed ?? '締めた月の利用料は変わりません。'}
    </Alert>
  );
}
