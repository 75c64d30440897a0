// Loaded into a server that must send SMS whatever the hour of the test: its clock starts at noon of the same day in Japan.
const DAY_MS = 86_400_000;
const NINE_HOURS_MS = 32_400_000;
const RealDate = Date;
const shift = DAY_MS / 2 - ((RealDate.now() + NINE_HOURS_MS) % DAY_MS);
const now = () => RealDate.now() + shift;

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, subclass) =>
    Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
  get: (target, name) => (name === 'now' ? now : target[name]),
});
