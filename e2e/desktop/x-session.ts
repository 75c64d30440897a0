// A Linux desktop for one test: its own display, window manager, message bus and home folder.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'playwright/test';

export const missingPrograms = (names) =>
  names.filter((name) => spawnSync('sh', ['-c', `command -v ${name}`]).status !== 0);

export const SESSION_PROGRAMS = ['Xvfb', 'openbox', 'xdotool', 'dbus-daemon', 'gnome-keyring-daemon'];

export async function startSession() {
  // Short, because sockets are made inside it.
  const home = mkdtempSync(join(tmpdir(), 'hiyori-x-'));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: home,
    LANG: 'C.UTF-8',
    NO_AT_BRIDGE: '1',
    GSETTINGS_BACKEND: 'memory',
  };
  const children = [];

  /** Starts a program that ends with the session, and collects what it prints. Options for `spawn` may come last. */
  function start(program, ...args) {
    const options = typeof args.at(-1) === 'object' ? args.pop() : {};
    // In a group of its own, so that whatever it starts ends too.
    const child = spawn(program, args, {
      env,
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
      ...options,
    });
    const started = { child, output: '', exited: once(child, 'exit') };
    child.stdout.setEncoding('utf8').on('data', (text) => (started.output += text));
    children.push(started);
    return started;
  }

  async function firstLine(started) {
    await expect.poll(() => started.output, { intervals: [20] }).toContain('\n');
    return started.output.split('\n')[0];
  }

  const run = async (program, ...args) => (await promisify(execFile)(program, args, { env })).stdout;

  async function untilOnBus(name) {
    const ask = ['--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.NameHasOwner'];
    await expect
      .poll(() => run('dbus-send', ...ask, `string:${name}`), { intervals: [50] })
      .toContain('true');
  }

  const session = {
    env,
    home,
    start,
    run,
    untilOnBus,
    /** Keys go through the window system, as Playwright's own do not. */
    xdotool: (...args) => run('xdotool', ...args),
    /** The title of the window that has the keyboard. */
    activeTitle: () =>
      run('xdotool', 'getactivewindow', 'getwindowname').then(
        (title) => title.trim(),
        () => '',
      ),
    async startKeyring() {
      start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets').child.stdin.end(
        'test',
      );
      await untilOnBus('org.freedesktop.secrets');
    },
    async stop() {
      for (const { child, exited } of children.toReversed()) {
        try {
          // Xvfb is left to remove its own socket.
          process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
        } catch (error) {
          if (error.code !== 'ESRCH') throw error;
        }
        await exited;
      }
      rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };

  try {
    const display = start('Xvfb', '-displayfd', '1', '-screen', '0', '1600x1000x24', '-noreset');
    env.DISPLAY = `:${await firstLine(display)}`;
    // With no service folders, so that the bus starts nothing that the test did not.
    const config = `--config-file=${join(import.meta.dirname, 'session-bus.conf')}`;
    const address = `--address=unix:path=${join(home, 'bus')}`;
    env.DBUS_SESSION_BUS_ADDRESS = await firstLine(start('dbus-daemon', config, address, '--print-address'));
    await firstLine(start('openbox', '--sm-disable', '--startup', 'echo ready'));
  } catch (error) {
    await session.stop();
    throw error;
  }
  return session;
}
