import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect } from './page.ts';

export const FIRST = '01-phases-and-init';
export const START = readFileSync(`content/lessons/${FIRST}/start.yaml`, 'utf8');
export const SOLUTION = readFileSync(`content/lessons/${FIRST}/solution.yaml`, 'utf8');
export const TEMPLATE = readFileSync('content/workshop.yaml', 'utf8');

export function lesson(page: Page) {
  return page.getByLabel('Lesson', { exact: true });
}

export function verdict(page: Page) {
  return page.getByRole('region', { name: 'Goals' }).getByRole('status');
}

export function press(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name }).or(page.getByRole('link', { name })).first().click();
}

export async function expectStep(page: Page, name: string) {
  await expect(page.locator('[aria-current=step]')).toContainText(name);
}

export async function giveFile(page: Page, button: string, name: string, text: string) {
  const chooser = page.waitForEvent('filechooser');
  await press(page, button);
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}
