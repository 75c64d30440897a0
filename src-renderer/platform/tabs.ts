// Tabs share one login. After it moves to another company, none may go on showing or saving the old one's.
import { NO_TRAIL, useTrail } from './remembered';

const tabs = new BroadcastChannel('hiyori-restart');

function restart(path: string): void {
  useTrail.setState(NO_TRAIL);
  location.assign(path);
}

export function restartEveryTab(path: string): void {
  tabs.postMessage(path);
  restart(path);
}

export function followOtherTabs(): void {
  tabs.addEventListener('message', ({ data }: MessageEvent<string>) => restart(data));
}
