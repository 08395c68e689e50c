import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { preview } from 'vite';
import { expect, focusEditor, pane, test, typeAtEnd } from './testing/page.ts';

const BUDGET_BYTES = 250_000;

test('the first timeline paints within the size budget', async ({ page, context }) => {
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[aria-label=Timeline]')?.textContent?.includes('proxy')) return;
      performance.mark('timeline');
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await page.goto('./');
  await focusEditor(page);

  const early = await page.evaluate(() => {
    const painted = performance.getEntriesByName('timeline')[0]!.startTime;
    return performance.getEntriesByType('resource').flatMap(({ name, startTime }) => (startTime < painted ? name : []));
  });
  const files = new Set([...early, ...requested.filter((url) => url.includes('engine.worker'))]);
  const sizes = [...files].map((url) => gzipSync(readFileSync(`dist/app${new URL(url).pathname}`)).length);
  expect([...files].join()).toContain('engine.worker');
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(BUDGET_BYTES);
});

test('the policy forbids inline scripts, and nothing is asked of another origin', async ({
  page,
  context,
  baseURL,
  faults,
}) => {
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await page.goto('./');
  await typeAtEnd(page, 'dura');
  await expect(page.locator('.suggest-widget')).toContainText('duration');
  expect(requested.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  expect(faults).toEqual([]);

  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
  });
  await expect.poll(() => faults.splice(0)).toEqual([expect.stringContaining('script-src')]);
  await expect(page).not.toHaveTitle('ran');
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it runs from a sub-path, and again after the host is gone', async ({ page }) => {
    const build = { outDir: 'dist/app' };
    const host = await preview({
      configFile: false,
      base: '/tools/podscope/',
      build,
      preview: { host: '127.0.0.1', port: 0 },
    });
    const address = `http://127.0.0.1:${(host.httpServer.address() as AddressInfo).port}/tools/podscope/`;
    try {
      await page.goto(address);
      await expect(pane(page, 'Timeline')).toContainText('proxy');
      await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
    } finally {
      await host.close();
    }

    await page.reload();
    await page.getByRole('button', { name: 'Examples' }).click();
    await page.getByRole('button', { name: /PID 1 ignores SIGTERM/ }).click();
    await expect(pane(page, 'Dependency graph')).toContainText('polite');
    await typeAtEnd(page, 'dura');
    await expect(page.locator('.suggest-widget')).toContainText('duration');
    await page.goto(`${address}?embed`);
    await expect(pane(page, 'Timeline')).toContainText('proxy');
  });
});
