import type { Page } from '@playwright/test';
import { scenario } from '../src/analysis/testing/texts.ts';
import { editorText, expect, expectAccessible, focusEditor, openText, pane, test } from './testing/page.ts';

const SLOW_START = scenario(
  'containers: {app: {startup: 60s}}',
  `apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app # ours
    image: example/app:1
    livenessProbe: {httpGet: {path: /healthz, port: 8080}}`,
);
const FIX = 'Add a startup probe that allows 120 s';

async function openFindings(page: Page) {
  await openText(page, SLOW_START);
  await page.getByRole('tab', { name: 'Findings 1' }).click();
  await expect(page.getByRole('button', { name: FIX, exact: true })).toBeEnabled();
}

test('a finding shows its moment and line, and its fix is previewed and applied', async ({ page }) => {
  await openFindings(page);
  await expect(pane(page, 'Timeline')).toContainText('worth a look');
  await page.getByRole('button', { name: /^error A probe kills .* line 12/ }).click();
  await expect(pane(page, 'Editor').locator('.lit-line').first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: `Preview: ${FIX}` }).click();
  await expect(page.getByRole('group', { name: 'YAML changes' })).toContainText('startupProbe');

  await page.getByRole('button', { name: FIX, exact: true }).click();
  await expect(page.getByText('No findings in this run')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Stop comparing' })).toBeHidden();
  expect(await editorText(page)).toMatch(/# ours[^]*startupProbe/);
});

test('the editor marks a finding and offers its fix', async ({ page }) => {
  await openFindings(page);
  await expect(pane(page, 'Editor').locator('.squiggly-error').first()).toBeAttached();
  await focusEditor(page);
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget').first()).toContainText(FIX);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No findings in this run')).toBeVisible();
});
