// Usage: npm run bench [-- PART...]. docs/running/performance.md says what each part measures.
import { cpus } from 'node:os';
import { census } from './parts/census';
import { clerksDuringClose } from './parts/clerks';
import { close } from './parts/close';
import { collection } from './parts/collection';
import { embedded } from './parts/embedded';
import { history } from './parts/history';
import { imports } from './parts/import';
import { largeInvoice } from './parts/large-invoice';
import { largest } from './parts/largest';
import { lateEntries } from './parts/late-entries';
import { transfers } from './parts/transfers';
import { usageGrid } from './parts/usage-grid';
import { openLab, type Lab } from './support/lab';

const PARTS: Record<string, (lab: Lab) => Promise<void>> = {
  close,
  clerks: clerksDuringClose,
  import: imports,
  late: lateEntries,
  history,
  transfers,
  invoice: largeInvoice,
  embedded,
  grid: usageGrid,
  census,
  collection,
  largest,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model ?? ''}`);
const lab = await openLab();
try {
  for (const name of chosen) {
    console.log(`\n${name}`);
    await PARTS[name]?.(lab);
  }
} finally {
  lab.close();
}
