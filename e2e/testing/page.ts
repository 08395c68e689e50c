import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** Fails any test in which the page throws, breaks its content security policy or opens a native dialog. */
export const test = base.extend<{ faults: string[] }>({
  faults: [
    async ({ page }, use) => {
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        if (/Content Security Policy/.test(message.text())) faults.push(message.text());
      });
      page.on('dialog', (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        void dialog.dismiss();
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export function pane(page: Page, name: 'Editor' | 'Timeline' | 'Dependency graph') {
  return page.getByRole('region', { name, exact: true });
}

/** Waits until the picture belongs to the present text. */
export async function settled(page: Page) {
  await expect(page.locator('main')).toHaveAttribute('data-run', 'settled');
}

export async function openText(page: Page, text: string) {
  await page.goto('about:blank');
  await page.goto(`./#yaml=${encodeURIComponent(text)}`);
  await settled(page);
}

/** The whole text, which the editor shows only in part. It leaves the focus in the editor. */
export async function editorText(page: Page) {
  await focusEditor(page);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await page.keyboard.press('ArrowLeft');
  return (await clipboard(page)).replaceAll('\r\n', '\n');
}

export async function focusEditor(page: Page) {
  await pane(page, 'Editor').locator('.monaco-editor').getByRole('textbox').first().focus();
}

export function clipboard(page: Page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** Pastes over the whole text, as a user would. */
export async function pasteText(page: Page, text: string) {
  await focusEditor(page);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
}

export async function typeAtEnd(page: Page, keys: string) {
  await focusEditor(page);
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(keys);
}

export async function choose(page: Page, menu: string | RegExp, item: string | RegExp) {
  await page.getByRole('banner').getByRole('button', { name: menu }).click();
  await page.getByRole('menu').locator('[role^=menuitem]').filter({ hasText: item }).click();
}

export function notice(page: Page) {
  return page.locator('.toast');
}

export function headline(page: Page) {
  return page.locator('.headline');
}
