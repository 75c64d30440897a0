// Loaded into a server with `--import`. The file holds how many milliseconds ahead of the machine it lives.
import { readFileSync } from 'node:fs';

const Real = Date;
const now = () => Real.now() + Number(readFileSync(process.env.MOVED_CLOCK_FILE, 'utf8'));

globalThis.Date = new Proxy(Real, {
  construct: (target, given, made) => Reflect.construct(target, given.length > 0 ? given : [now()], made),
});
