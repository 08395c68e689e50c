// The crash loop of ../scenarios.ts on webernetes. Prints the milliseconds of each run, and the pod's restarts.
import { BaseImage, Cluster } from '@ngrok/webernetes';

const RUNS = 6;
const STEP_MS = 100;
const DURATION_MS = 600_000;

globalThis.fetch = () => Promise.reject(new Error('The benchmark makes no outside requests.'));

class App extends BaseImage {
  static imageName = 'app';
  static imageVersion = '1';
  defaultCommand = ['serve'];

  async exec(context) {
    context.listenHttp(8080, async () => ({ status: 200, body: 'ok' }));
    await context.sleep(20_000);
    return 1;
  }
}

const readinessProbe = { httpGet: { path: '/healthz', port: 8080 }, periodSeconds: 5 };
const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'demo' },
  spec: { containers: [{ name: 'app', image: 'app:1', readinessProbe }] },
};

/** The cluster's own start is not timed. */
async function play() {
  const cluster = new Cluster();
  cluster.registerImage(App);
  await cluster.init();
  cluster.clock.pause();
  const startedAt = performance.now();
  let isApplied = false;
  void cluster.apply([structuredClone(pod)]).then(() => (isApplied = true));
  for (let time = 0; time < DURATION_MS; time += STEP_MS) {
    cluster.clock.step(STEP_MS);
    await new Promise(setImmediate);
  }
  const ms = performance.now() - startedAt;
  cluster.clock.resume();
  const { status } = await cluster.api.corev1.readNamespacedPod({ name: 'demo', namespace: 'default' });
  await cluster.close();
  return { ms, restarts: isApplied ? status.containerStatuses[0].restartCount : 0 };
}

const runs = [];
for (let run = 0; run < RUNS; run++) runs.push(await play());
console.log(JSON.stringify(runs));
process.exit(0);
