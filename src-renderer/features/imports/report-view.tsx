import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { describeErrors, ImportKind, type ImportReport, type Tally } from '@shared/api/imports';
import { sum } from '@shared/collections';
import { formatNumber } from '@shared/japanese/format';
import { PaymentFileTable } from '@renderer/entities/payment-file/payment-file-table';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { Findings } from './findings';

const COLUMNS: Column<Tally>[] = [
  { label: 'ファイル', cell: ({ file }) => file },
  { label: '種類', cell: ({ kind }) => ImportKind.labelOf(kind), nowrap: true },
  { label: '新規', cell: ({ added }) => formatNumber(added), align: 'right' },
  { label: '変更', cell: ({ changed }) => formatNumber(changed), align: 'right' },
  { label: '変更なし', cell: ({ unchanged }) => formatNumber(unchanged), align: 'right' },
];

interface Props {
  report: ImportReport;
  busy: boolean;
  onApply: () => void;
}

export function ReportView(props: Props): ReactElement {
  const { applied, files, errors, notices, payment_files } = props.report;
  return (
    <>
      <Verdict {...props} />
      <Findings title="エラー" findings={errors} />
      {errors.length === 0 && files.length > 0 && (
        <Section title={applied ? '取り込んだ行' : '取り込む行'} flush>
          <DataTable label="ファイルごとの行数" columns={COLUMNS} rows={files} />
        </Section>
      )}
      {errors.length === 0 && payment_files.length > 0 && (
        <Section title="入金ファイル" flush>
          <PaymentFileTable files={payment_files} />
        </Section>
      )}
      <Findings title="注意" findings={notices} />
    </>
  );
}

function Verdict({ report, busy, onApply }: Props): ReactElement {
  const added = sum([...report.files, ...report.payment_files], (tally) => tally.added);
  const changed = sum(report.files, (tally) => tally.changed);
  const counts = `新規 ${formatNumber(added)}行、変更 ${formatNumber(changed)}行`;

  if (report.applied) return <Alert severity="success">{counts}を取り込みました。</Alert>;
  if (report.error_count > 0) {
    return (
      <Alert severity="error">{describeErrors(report).headline}ファイルを直して、選び直してください。</Alert>
    );
  }
  if (added + changed === 0) return <Alert severity="info">新しい行も、変更のある行もありません。</Alert>;
  return (
    <Alert
      severity="info"
      sx={{ alignItems: 'center', '& .MuiAlert-action': { p: 0, pl: 2, mr: 0 } }}
      action={
        <Button variant="contained" disabled={busy} onClick={onApply}>
          取り込む
        </Button>
      }
    >
      エラーはありません。{counts}を取り込めます。締めた月の変更は、次の請求で調整されます。
    </Alert>
  );
}
