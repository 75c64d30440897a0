// All that the desktop's pages may ask of its main process. No call carries the login cookie.
import * as z from 'zod';
import { oneOf } from '../api/kit/values';
import '../api/kit/zod-setup';
import type { Delivery } from './delivery';
import { LoginType } from '../enums/roles';

const file = z.strictObject({
  name: z.string().max(1000),
  bytes: z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array),
});

/** Something that the person can put right, in words fit to show. */
const outcome = z.object({ problem: z.string().nullable() });
export type Outcome = z.output<typeof outcome>;

const delivery: z.ZodType<Delivery> = outcome.extend({ result: z.enum(['done', 'none', 'unknown']) });

const printer = z.object({ name: z.string(), label: z.string() });
export type Printer = z.output<typeof printer>;

const printers = z.object({ printers: z.array(printer), remembered: z.string().nullable() });
export type Printers = z.output<typeof printers>;

const update = z.object({
  /** `off` without a feed, and `held` for a version that the server would not accept. */
  stage: z.enum(['off', 'none', 'checking', 'held', 'downloading', 'ready', 'damaged', 'failed']),
  version: z.string().nullable(),
});
export type UpdateState = z.output<typeof update>;

const state = z.object({
  server: z.string().nullable(),
  /** An administrator chose the server, so it cannot be changed here. */
  serverIsPreset: z.boolean(),
  remembersLogin: z.boolean(),
  loginType: oneOf(LoginType).nullable(),
  serverVersion: z.string().nullable(),
  update,
});
export type DesktopState = z.output<typeof state>;

export const calls = {
  getState: { input: z.undefined(), output: state },
  changeServer: { input: z.string().max(2000), output: outcome },
  rememberLoginType: { input: oneOf(LoginType), output: z.void() },
  checkForUpdate: { input: z.undefined(), output: z.void() },
  restartToUpdate: { input: z.undefined(), output: z.void() },
  saveFile: { input: file, output: delivery },
  chooseFolder: { input: z.undefined(), output: z.string().nullable() },
  /** Into the folder last chosen, and never over another file. */
  saveInFolder: { input: file, output: delivery },
  listPrinters: { input: z.undefined(), output: printers },
  printPdf: { input: file.extend({ printer: z.string().max(1000) }), output: delivery },
  copyText: { input: z.string().max(2000), output: z.void() },
  notify: {
    input: z.strictObject({ title: z.string().max(200), body: z.string().max(2000) }),
    output: z.void(),
  },
};

export type CallName = keyof typeof calls;
export const CALL_NAMES = Object.keys(calls) as CallName[];

type Arguments<Input> = [Input] extends [undefined] ? [] : [input: Input];
export type Calls = {
  [Name in CallName]: (
    ...input: Arguments<z.output<(typeof calls)[Name]['input']>>
  ) => Promise<z.output<(typeof calls)[Name]['output']>>;
};

/** What the main process asks of the page, on the one channel that runs that way. */
export type Command = 'showServer' | 'showShortcuts' | 'showUpdate' | 'loadState';
export type CommandChannel = 'command';

/** `window.hiyori`. */
export interface Bridge extends Calls {
  onCommand: (listener: (command: Command) => void) => void;
}
