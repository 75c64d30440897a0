import type { FastifyRequest } from 'fastify';
import { MAX_FILE_BYTES, MAX_FILES, UPLOAD_TOO_LARGE } from '@shared/api/imports/imports';
import { isWrite, type Endpoint } from '@shared/api/kit/endpoint';
import { knownFields } from '@shared/api/kit/known-fields';
import { invalidFields, Refusal } from '../core/refusal';

export const FORM_LIMITS = { fileSize: MAX_FILE_BYTES, files: MAX_FILES, fields: 20, fieldSize: 500_000 };
/** Room for the fields and the headings between the files. */
const FORM_OVERHEAD_BYTES = 1024 * 1024;

const tooLarge = (): Refusal => new Refusal(413, UPLOAD_TOO_LARGE);

/** The limit is on all the files together, since they are all held in memory. */
async function formOf(request: FastifyRequest): Promise<object> {
  if (!request.isMultipart()) throw new Refusal(415, 'ファイルは multipart/form-data で送ってください。');
  if (Number(request.headers['content-length']) > MAX_FILE_BYTES + FORM_OVERHEAD_BYTES) throw tooLarge();
  const fields = new Map<string, unknown>();
  const files = [];
  let size = 0;
  for await (const part of request.parts()) {
    if (part.type === 'field') {
      fields.set(part.fieldname, part.value);
      continue;
    }
    const chunks: Buffer[] = [];
    for await (const chunk of part.file as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES || part.file.truncated) throw tooLarge();
      chunks.push(chunk);
    }
    if (part.file.truncated) throw tooLarge();
    files.push({ name: part.filename, bytes: Buffer.concat(chunks) });
  }
  return { ...Object.fromEntries(fields), files };
}

/** Gathers the path, and the query or body, into the one object that an endpoint's schema checks. */
export async function readInput(endpoint: Endpoint, request: FastifyRequest): Promise<object> {
  const sent =
    endpoint.method === 'GET'
      ? request.query
      : endpoint.multipart
        ? await formOf(request)
        : (request.body ?? {});
  if (typeof sent !== 'object' || Array.isArray(sent))
    throw new Refusal(400, '本文は JSON のオブジェクトにしてください。');
  if (isWrite(endpoint)) requireKnownFields(endpoint, { ...sent });
  return { ...sent, ...(request.params as object) };
}

function requireKnownFields({ input }: Endpoint, sent: object): void {
  const unknown: string[] = [];
  knownFields(input, sent, (path) => unknown.push(path.slice(0, 100)));
  if (unknown.length > 0)
    throw invalidFields(
      Object.fromEntries(unknown.slice(0, 20).map((path) => [path, ['この項目はありません']])),
    );
}
