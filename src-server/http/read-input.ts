import type { FastifyRequest } from 'fastify';
import type { Endpoint } from '@shared/api/kit/endpoint';
import { Refusal } from '../core/refusal';

async function formOf(request: FastifyRequest): Promise<object> {
  if (!request.isMultipart()) throw new Refusal(415, 'ファイルは multipart/form-data で送ってください。');
  const fields = new Map<string, unknown>();
  const files = [];
  for await (const part of request.parts()) {
    if (part.type === 'field') fields.set(part.fieldname, part.value);
    else files.push({ name: part.filename, bytes: new Uint8Array(await part.toBuffer()) });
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
  return { ...sent, ...(request.params as object) };
}
