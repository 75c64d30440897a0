import type { Rectangle } from 'electron';

const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
const FIRST_SIZE = { width: 1440, height: 900 };

export function stepZoom(zoom: number, direction: 'in' | 'out'): number {
  return (
    (direction === 'in' ? ZOOMS.find((step) => step > zoom) : ZOOMS.findLast((step) => step < zoom)) ?? zoom
  );
}

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));

function holdsCentre(area: Rectangle, { x, y, width, height }: Rectangle): boolean {
  const [left, top] = [x + width / 2 - area.x, y + height / 2 - area.y];
  return left >= 0 && left < area.width && top >= 0 && top < area.height;
}

/** Where the window was left, kept wholly on its display, or the middle of the main one if that is gone. */
export function placeWindow(last: Rectangle | null, workAreas: Rectangle[], main: Rectangle): Rectangle {
  const home = last && workAreas.find((area) => holdsCentre(area, last));
  const area = home ?? main;
  const width = Math.min((last ?? FIRST_SIZE).width, area.width);
  const height = Math.min((last ?? FIRST_SIZE).height, area.height);
  const [spareX, spareY] = [area.width - width, area.height - height];
  return {
    x: area.x + (home ? clamp(last.x - area.x, 0, spareX) : Math.round(spareX / 2)),
    y: area.y + (home ? clamp(last.y - area.y, 0, spareY) : Math.round(spareY / 2)),
    width,
    height,
  };
}
