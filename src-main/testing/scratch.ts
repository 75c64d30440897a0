import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

export const newFolder = () => mkdtempSync(join(inject('scratch'), 'desktop-'));
