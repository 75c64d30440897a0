import { setTimeout } from 'node:timers/promises';

/**
 * Repeats a check until it passes, for work that a job does. The limit only catches a hang.
 * It uses no test runner, so that browser tests can share the fakes that call it.
 */
export async function eventually(check) {
  const limit = performance.now() + 60_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > limit) throw error;
      await setTimeout(25);
    }
  }
}
