import * as z from 'zod';
import { isWrite, mediaTypeOf, pathFields, type Endpoint } from '@shared/api/kit/endpoint';
import { groupBy } from '@shared/kit/collections';
import { hostOnly, LOGIN_COOKIE } from '@shared/protocol/login-cookie';
import { version } from '../../package.json';
import { admitsTokens } from '../modules/office/access/tokens/token-rights';

type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return described;
}

const errorBody = z.object({
  message: z.string(),
  errors: z.record(z.string(), z.array(z.string())).optional(),
});

const WRITE_HEADERS = [
  {
    name: 'X-Requested-With',
    in: 'header',
    description: 'Required with the cookie, and not with an API token.',
    schema: { const: 'XMLHttpRequest' },
  },
  { name: 'Idempotency-Key', in: 'header', schema: { type: 'string', maxLength: 255 } },
];

function requestOf(endpoint: Endpoint): object {
  const { properties = {}, required = [] } = jsonSchemaOf(endpoint.input, 'input');
  const inPath = pathFields(endpoint);
  const isParameter = (name: string): boolean => inPath.includes(name) || endpoint.method === 'GET';
  const fields = Object.entries(properties);

  const parameters = fields
    .filter(([name]) => isParameter(name))
    .map(([name, schema]) => ({
      name,
      in: inPath.includes(name) ? 'path' : 'query',
      required: required.includes(name),
      schema,
    }));
  const body = fields.filter(([name]) => !isParameter(name));
  const schema = {
    type: 'object',
    properties: Object.fromEntries(body),
    required: required.filter((name) => !isParameter(name)),
  };
  return {
    parameters: [...parameters, ...(isWrite(endpoint) && endpoint.who !== 'public' ? WRITE_HEADERS : [])],
    ...(body.length > 0 && {
      requestBody: {
        required: true,
        content: { [endpoint.multipart ? 'multipart/form-data' : 'application/json']: { schema } },
      },
    }),
  };
}

function operationOf(endpoint: Endpoint): object {
  const { name, title, who, output } = endpoint;
  const content = {
    [mediaTypeOf(endpoint) ?? 'application/json']: { schema: jsonSchemaOf(output, 'output') },
  };
  return {
    operationId: name,
    summary: title,
    description: who === 'public' ? 'Needs no login.' : `Roles: ${who.join(', ')}.`,
    tags: name.split('.').slice(0, 1),
    security:
      who === 'public'
        ? []
        : [
            { cookie: [] },
            ...(admitsTokens(endpoint) ? [{ bearer: [isWrite(endpoint) ? 'write' : 'read'] }] : []),
          ],
    ...requestOf(endpoint),
    responses: { 200: { description: 'Done', content }, default: { $ref: '#/components/responses/Refusal' } },
  };
}

export function openApiDocument(endpoints: readonly Endpoint[]): object {
  const paths = Array.from(
    groupBy(endpoints, ({ path }) => path.replace(/:(\w+)/g, '{$1}')),
    ([path, calls]) =>
      [
        path,
        Object.fromEntries(calls.map((call) => [call.method.toLowerCase(), operationOf(call)])),
      ] as const,
  );
  return {
    openapi: '3.1.0',
    info: { title: 'Hiyori', version },
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: {
        cookie: {
          type: 'apiKey',
          in: 'cookie',
          name: LOGIN_COOKIE,
          description: `Over HTTPS it is named ${hostOnly(LOGIN_COOKIE)}.`,
        },
        bearer: {
          type: 'http',
          scheme: 'bearer',
          description: "An API token from /apiauth, with its maker's role. A write token may also read.",
        },
      },
      responses: {
        Refusal: {
          description:
            '401 no login, 403 not for this role, 404 missing or not yours, 409 conflict, 422 bad input',
          content: { 'application/json': { schema: jsonSchemaOf(errorBody, 'output') } },
        },
      },
    },
  };
}
