import { press, START } from './testing/lessons.ts';
import { choose, expect, expectAccessible, openText, settled, test } from './testing/page.ts';

const OFFER = { name: /Take the tour/ };

test('a first visit offers the tour in the toolbar, once', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.getByRole('banner').getByRole('button', OFFER).click();
  const tour = page.getByRole('dialog', { name: 'Tour' });
  await expect(tour).toContainText('1 of 5');
  await expectAccessible(page);
  for (let stop = 1; stop <= 5; stop++) {
    await expect(tour).toContainText(`${stop} of 5`);
    await expect(page.locator('.tour-target')).toBeVisible();
    await page.keyboard.press('Enter');
  }
  await expect(tour).toHaveCount(0);
  await page.reload();
  await settled(page);
  await expect(page.getByRole('button', OFFER)).toHaveCount(0);
});

test('the tour can be skipped, and taken later', async ({ page }) => {
  await page.goto('./');
  await press(page, 'Skip the tour');
  await expect(page.getByRole('button', OFFER)).toHaveCount(0);
  await choose(page, 'Menu', 'Take the tour');
  await expect(page.getByRole('button', { name: 'Next', exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.locator('.tour, .tour-target')).toHaveCount(0);
});

test('a link and an embed get no offer', async ({ page }) => {
  await openText(page, START);
  await expect(page.getByRole('button', OFFER)).toHaveCount(0);
  await page.goto('./?embed');
  await settled(page);
  await expect(page.getByRole('button', OFFER)).toHaveCount(0);
});
