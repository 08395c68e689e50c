import { choose, editorText, expect, expectAccessible, headline, openText, settled, test } from './testing/page.ts';

const JOB = `apiVersion: batch/v1
kind: Job
metadata: {name: backup}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: backup # the work
        image: example/backup:1
      - name: proxy
        image: example/proxy:1
        ports: [{containerPort: 9000}]
`;

test('a pod is compared in five designs, and one of them is opened', async ({ page }) => {
  await openText(page, JOB);
  await choose(page, /^Compare$/, 'Compare designs');
  const dialog = page.getByRole('dialog', { name: 'Compare designs' });
  const answers = (question: RegExp) => dialog.getByRole('row', { name: question }).getByRole('cell');
  await expect(answers(/Does the Job finish/)).toHaveText([/^No/, /^No/, 'Yes', 'Yes', 'Yes']);
  await expect(dialog.getByRole('columnheader', { name: /never shipped/ })).toHaveText([/2018/, /Dependency graph/]);
  await expect(dialog.getByRole('treeitem', { name: 'proxy', exact: true }).first()).toBeVisible();
  await expectAccessible(page);

  await dialog.getByRole('checkbox', { name: 'backup' }).check();
  await expect(dialog.getByRole('status')).toContainText('to be the app');
  await dialog.getByRole('checkbox', { name: 'proxy' }).uncheck();
  await expect(answers(/containers\[0\]/).nth(1)).toHaveText('No, it is backup');
  await dialog.getByRole('checkbox', { name: 'backup' }).uncheck();
  await dialog.getByRole('checkbox', { name: 'proxy' }).check();

  await dialog.getByRole('button', { name: 'Changes for 2018 flag' }).click();
  await expect(dialog.locator('ins').filter({ hasText: 'sidecar: true' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Open Native sidecar in the editor' }).click();
  await settled(page);
  await expect(headline(page)).toContainText('The Job completes');
  expect(await editorText(page)).toMatch(/# the work[^]*restartPolicy: Always|restartPolicy: Always[^]*# the work/);
});
