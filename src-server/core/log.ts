// Logs are JSON lines on standard error, and hold no personal data: no address, query, header or body.
import { pino, type Logger } from 'pino';
import type { Settings } from './settings';

/** What may be somebody's: text that is not ASCII, an e-mail address, a long number, or anything quoted but a name in code. */
const PERSONAL = /("[a-z_.]+")|"[^"]*"|[^\s"]+@[^\s"]+|[^ -~]+|\d[\d-]{6,}/g;

/** Never the error's other fields: the database's quote the row. */
export function describeFault(error: unknown): {
  type: string;
  message: string;
  stack: string;
  code?: string;
} {
  const { name, message, stack = '' } = error instanceof Error ? error : new Error(String(error));
  const code: unknown = error instanceof Error ? Reflect.get(error, 'code') : undefined;
  return {
    type: name,
    message: message.replace(PERSONAL, (_, inCode?: string) => inCode ?? '*'),
    stack: stack.replace(message, '').split('\n').slice(1).join('\n'),
    ...(typeof code === 'string' && { code }),
  };
}

export function openLog({ logLevel }: Settings): Logger {
  return pino(
    {
      level: logLevel,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeFault, req: ({ method }: { method: string }) => ({ method }) },
    },
    process.stderr,
  );
}
