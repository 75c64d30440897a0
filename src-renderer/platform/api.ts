import axios, { type AxiosRequestConfig, type AxiosResponse } from 'axios';
import {
  pathFields,
  PROGRESS_MEDIA_TYPE,
  type Endpoint,
  type ErrorBody,
  type Input,
  type Output,
  type ProgressLine,
} from '@shared/api/kit/endpoint';
import { knownFields } from '@shared/api/kit/known-fields';
import { BACKGROUND_HEADER } from '@shared/protocol/live';
import { underOverlay, useActivity } from './activity';
import { ApiError } from './api-error';
import { noteAnswer, noteNoAnswer } from './connection';
import { expireSession } from './session';
import { watchForSilence } from './silence';

export interface CallOptions {
  /** Leaves the loading overlay off, for chat and for searching as one types. */
  quiet?: boolean;
  /** Nobody asked for it: it is quiet, and does not keep the login alive. */
  background?: boolean;
  /** Shows the server's progress on the overlay, for long work. */
  progress?: boolean;
  signal?: AbortSignal;
  idempotencyKey?: string;
}

/** A multipart endpoint takes the browser's own files. */
export type Sent<E extends Endpoint> =
  Input<E> extends { files: unknown } ? Omit<Input<E>, 'files'> & { files: File[] } : Input<E>;

/** `crypto.randomUUID` is missing on a plain-HTTP page in an office network. */
export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

const http = axios.create({ headers: { 'X-Requested-With': 'XMLHttpRequest' }, validateStatus: null });

export async function call<E extends Endpoint>(
  endpoint: E,
  input: Sent<E>,
  options: CallOptions = {},
): Promise<Output<E>> {
  const response = await send<string>(endpoint, input, options, {
    responseType: 'text',
    ...(options.progress && withProgress()),
  });
  if (!String(response.headers['content-type']).startsWith(PROGRESS_MEDIA_TYPE)) {
    return bodyOf(response.status, jsonIn(response.data)) as Output<E>;
  }
  const outcome = lastLineOf(response.data);
  if (!outcome || 'progress' in outcome) throw new ApiError(null);
  return bodyOf(outcome.status, outcome.body) as Output<E>;
}

export async function fetchFile<E extends Endpoint>(
  endpoint: E,
  input: Sent<E>,
  options: CallOptions = {},
): Promise<File> {
  const { status, data, headers } = await send<Blob>(endpoint, input, options, { responseType: 'blob' });
  if (status !== 200) bodyOf(status, jsonIn(await data.text()));
  const name = /filename\*=UTF-8''([^;]+)/.exec(String(headers['content-disposition']))?.[1] ?? 'download';
  return new File([data], decodeURIComponent(name), { type: data.type });
}

async function send<T>(
  endpoint: Endpoint,
  input: unknown,
  options: CallOptions,
  extra: AxiosRequestConfig,
): Promise<AxiosResponse<T>> {
  const { quiet, background, signal, idempotencyKey } = options;
  const headers = {
    ...(background && { [BACKGROUND_HEADER]: '1' }),
    ...(options.progress && { Accept: PROGRESS_MEDIA_TYPE }),
    ...(idempotencyKey && { 'Idempotency-Key': idempotencyKey }),
  };
  const silence = watchForSilence(signal);
  const request = http.request<T>({
    ...requestOf(endpoint, input as Record<string, unknown>),
    ...extra,
    headers,
    signal: silence.signal,
  });
  try {
    const response = await (quiet || background ? request : underOverlay(request));
    noteAnswer(response.status, String(response.headers['content-type']));
    return response;
  } catch (error) {
    if (signal?.aborted) throw error;
    noteNoAnswer();
    throw new ApiError(null);
  } finally {
    silence.stop();
  }
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function requestOf(endpoint: Endpoint, input: Record<string, unknown>): AxiosRequestConfig {
  const { method, multipart } = endpoint;
  const url = endpoint.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(asText(input[name])));
  const inPath = pathFields(endpoint);
  // A form may start from a whole record, or keep what an earlier choice asked for.
  const known = knownFields(endpoint.input, { ...input }) as Record<string, unknown>;
  const fields = Object.entries(known).filter(([name]) => !inPath.includes(name));
  if (method !== 'GET' && !multipart) return { method, url, data: Object.fromEntries(fields) };

  const given = fields.filter(([, value]) => value !== undefined && value !== null && value !== '');
  if (!multipart)
    return { method, url, params: new URLSearchParams(given.map(([name, value]) => [name, asText(value)])) };

  const data = new FormData();
  for (const [name, value] of given) {
    if (name === 'files') for (const file of value as File[]) data.append(name, file);
    else data.append(name, asText(value));
  }
  return { method, url, data };
}

function withProgress(): AxiosRequestConfig {
  return {
    onDownloadProgress({ event }) {
      const line = lastLineOf((event as { target?: XMLHttpRequest } | undefined)?.target?.responseText ?? '');
      if (line && 'progress' in line && useActivity.getState().pending > 0)
        useActivity.setState({ progress: line.progress });
    },
  };
}

/** The last line that has arrived whole. */
function lastLineOf(text: string): ProgressLine | undefined {
  return jsonIn(text.split('\n').at(-2) ?? '') as ProgressLine | undefined;
}

/** A proxy in trouble answers with a page of its own. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function bodyOf(status: number, body: unknown): unknown {
  if (status === 200 && body !== undefined) return body;
  if (status === 401) expireSession();
  const error = new ApiError(status, body as ErrorBody | undefined);
  if (status >= 500) console.error(error);
  throw error;
}
