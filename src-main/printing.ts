import { randomUUID } from 'node:crypto';
import { DELIVERED, undelivered, type Delivery } from '@shared/protocol/delivery';
import type { Calls } from '@shared/protocol/ipc';
import { APP_ORIGIN } from './app-url';
import type { Settings } from './settings';

export interface Job {
  bytes: Uint8Array;
  /** Where a window of the app can load those bytes. */
  url: string;
  title: string;
  printer: string;
}

/** Only with `failed` may something have reached the printer. */
export type JobOutcome = 'spooled' | 'unread' | 'noCommand' | 'failed';

export interface PrintHost {
  printers: () => Promise<{ name: string; label: string; acceptsJobs: boolean }[]>;
  print: (job: Job) => Promise<JobOutcome>;
}

export interface Printing extends Pick<Calls, 'listPrinters' | 'printPdf'> {
  /** The PDF that is being printed from this address. Bills name people, so none is written to disk. */
  pdfAt: (url: string) => Response | undefined;
}

const DELIVERIES: Record<JobOutcome, Delivery> = {
  spooled: DELIVERED,
  unread: undelivered('PDFを読み込めなかったため、印刷していません。'),
  noCommand: undelivered('印刷に必要な lp コマンド（CUPS）がありません。システム管理者に連絡してください。'),
  failed: {
    result: 'unknown',
    problem: 'プリンターへの送信が、途中で止まりました。印刷されたかどうかを確かめてください。',
  },
};

export function openPrinting(host: PrintHost, settings: Settings): Printing {
  const jobs = new Map<string, Uint8Array>();

  return {
    listPrinters: async () => ({ printers: await host.printers(), remembered: settings.get().printer }),

    async printPdf({ name, bytes, printer }): Promise<Delivery> {
      if (Buffer.from(bytes.subarray(0, 5)).toString() !== '%PDF-') return DELIVERIES.unread;
      const found = (await host.printers()).find((each) => each.name === printer);
      if (!found) return undelivered(`プリンター「${printer}」が見つかりません。接続を確かめてください。`);
      if (!found.acceptsJobs)
        return undelivered(`プリンター「${found.label}」は、印刷を受け付けていません。`);
      settings.update({ printer });

      const url = `${APP_ORIGIN}/printing/${randomUUID()}`;
      jobs.set(url, bytes);
      return DELIVERIES[
        await host.print({ bytes, url, title: name, printer }).finally(() => jobs.delete(url))
      ];
    },

    pdfAt(url) {
      const bytes = jobs.get(url);
      return bytes && new Response(Buffer.from(bytes), { headers: { 'content-type': 'application/pdf' } });
    },
  };
}
