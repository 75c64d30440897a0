type Value = string | number;
type ParamOf<Segment> = Segment extends `:${infer Name}?`
  ? Partial<Record<Name, Value>>
  : Segment extends `:${infer Name}`
    ? Record<Name, Value>
    : unknown;
type ParamsOf<Path> = Path extends `${infer Head}/${infer Rest}`
  ? ParamOf<Head> & ParamsOf<Rest>
  : ParamOf<Path>;
type Params<Path> = ParamsOf<Path> & Record<string, Value | boolean | null | undefined>;

/** The values for a path, which may be left out only if it needs none. */
export type PathArguments<Path> = object extends ParamsOf<Path> ? [Params<Path>?] : [Params<Path>];

/** Values that the path does not take go in the query. */
export function fillPath(
  pattern: string,
  params: Record<string, Value | boolean | null | undefined>,
): string {
  const rest = new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) =>
      value === null || value === undefined ? [] : [[name, String(value)]],
    ),
  );
  const path = pattern.replace(/\/:(\w+)\??/g, (_, name: string) => {
    const value = rest.get(name);
    rest.delete(name);
    return value === null ? '' : `/${encodeURIComponent(value)}`;
  });
  // Not by its `size`, which an iPhone lacks before iOS 17.
  const query = rest.toString();
  return query === '' ? path : `${path}?${query}`;
}
