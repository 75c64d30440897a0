// Held at 1.5, which ships no types: 1.6 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes the operating system's exclusive lock on an open file. False if another holds it. */
  export function tryLock(fd: number): boolean;
}
