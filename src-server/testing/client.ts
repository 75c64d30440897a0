import { mediaTypeOf, pathFields } from '@shared/api/kit/endpoint';
import { knownFields } from '@shared/api/kit/known-fields';

/** A caller of the real HTTP API, with a cookie jar of its own. */
export function clientOf(baseUrl) {
  const jar = new Map();

  async function request(path, init = {}) {
    const cookie = [...jar.values()].join('; ');
    const response = await fetch(baseUrl + path, {
      ...init,
      headers: { 'x-requested-with': 'XMLHttpRequest', cookie, ...init.headers },
    });
    for (const set of response.headers.getSetCookie()) jar.set(set.split('=')[0], set.split(';')[0]);
    return response;
  }

  /** Calls an endpoint with the fields that it knows, as the screens do, and gives its status and body whatever they are. */
  async function send(endpoint, input = {}, headers = {}) {
    const inPath = pathFields(endpoint);
    const path = endpoint.path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(input[name]));
    const fields = Object.entries(knownFields(endpoint.input, { ...input })).filter(
      ([name, value]) => !inPath.includes(name) && value !== undefined,
    );
    const { method } = endpoint;

    const response = await (method === 'GET'
      ? request(`${path}?${new URLSearchParams(fields.map(([name, value]) => [name, asText(value)]))}`, {
          headers,
        })
      : endpoint.multipart
        ? request(path, { method, headers, body: formOf(fields) })
        : request(path, {
            method,
            headers: { 'content-type': 'application/json', ...headers },
            body: JSON.stringify(Object.fromEntries(fields)),
          }));
    const body =
      response.ok && mediaTypeOf(endpoint)
        ? Buffer.from(await response.arrayBuffer())
        : await response.json();
    return { status: response.status, body, headers: response.headers };
  }

  /** Calls an endpoint that must succeed, and gives its body. */
  async function call(endpoint, input, headers) {
    const { status, body } = await send(endpoint, input, headers);
    if (status !== 200) throw new Error(`${endpoint.name} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  return { request, send, call, data: async (endpoint, input) => (await call(endpoint, input)).data };
}

const asText = (value) =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of fields) {
    if (name === 'files') for (const file of value) form.append(name, new Blob([file.bytes]), file.name);
    else form.append(name, asText(value));
  }
  return form;
}
