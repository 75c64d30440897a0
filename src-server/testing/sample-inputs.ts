// Makes plausible input for any endpoint from its schema, so that a new endpoint needs no test of its own for access.
import { jsonSchemaOf } from '../http/openapi';

/** Stands for the id of a row until a test says whose. */
class Reference {
  constructor(
    readonly table: string,
    readonly path: string,
    /** Inside a list that may be left out. */
    readonly within: string | null,
  ) {}
}

const unwrapped = (schema) =>
  schema.anyOf && !schema.examples ? schema.anyOf.find(({ type }) => type !== 'null') : schema;
const holdsReference = (schema) => JSON.stringify(schema).includes('x-references');

/** One sample for each branch of a union and each example of a field. */
function samplesOf(given, path, within) {
  const schema = unwrapped(given);
  const table = schema['x-references'];
  if (table) return [new Reference(table, path, within)];
  if (/(^|[._])id$|Id$/.test(path))
    throw new Error(`Declare ${path} with field.ref(table), so that access to it is tested.`);

  if (schema.oneOf) return schema.oneOf.flatMap((branch) => samplesOf(branch, path, within));
  if ('const' in schema) return [schema.const];
  if (schema.examples) return schema.examples;
  if (schema.enum) return schema.enum.slice(0, 1);
  if (schema.type === 'array')
    return samplesOf(schema.items, `${path}.0`, schema.minItems ? within : path).map((item) => [item]);
  if (schema.type === 'object') return objectSamples(schema, path, within);
  return [{ string: 'x'.repeat(schema.minLength ?? 1), boolean: false, integer: 1 }[schema.type] ?? 'x'];
}

function objectSamples({ properties = {}, required = [] }, path, within) {
  return Object.entries(properties).reduce(
    (samples, [name, field]) => {
      const values = samplesOf(field, path ? `${path}.${name}` : name, within);
      if (!required.includes(name) && !holdsReference(field)) return samples;
      return samples.flatMap((sample) => values.map((value) => ({ ...sample, [name]: value })));
    },
    [{}],
  );
}

export function sampleInputs(endpoint) {
  const samples = samplesOf(jsonSchemaOf(endpoint.input, 'input'), '', null);
  return endpoint.multipart
    ? samples.map((sample) => ({ ...sample, files: [{ name: 'a.csv', bytes: 'a' }] }))
    : samples;
}

export function referencesIn(sample) {
  if (sample instanceof Reference) return [sample];
  return typeof sample === 'object' && sample !== null ? Object.values(sample).flatMap(referencesIn) : [];
}

/** The sample with `ids` filled in by table, except that `target`, if given, gets `targetId`. */
export function filled(sample, ids, target, targetId) {
  if (sample instanceof Reference) {
    if (!(sample.table in ids))
      throw new Error(`Give each party in testing/parties.ts a row of ${sample.table}.`);
    return sample === target ? targetId : ids[sample.table];
  }
  if (Array.isArray(sample)) {
    const leftOut = referencesIn(sample).some(({ within }) => within !== null && within !== target?.within);
    return leftOut ? [] : sample.map((item) => filled(item, ids, target, targetId));
  }
  if (typeof sample !== 'object' || sample === null) return sample;
  return Object.fromEntries(
    Object.entries(sample).map(([name, value]) => [name, filled(value, ids, target, targetId)]),
  );
}
