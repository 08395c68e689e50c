export const POD = `apiVersion: v1
kind: Pod
metadata:
  name: demo # keep this comment
spec:
  containers:
  - name: teapot
    image: example/teapot:1
`;

export function withScenario(settings: string, manifests = POD) {
  return `${manifests}---\napiVersion: podscope/v1\nkind: Scenario\n${settings}\n`;
}

export const deployment = (name: string) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  replicas: 2
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers:
      - name: main
        image: example/${name}:1
        readinessProbe: {httpGet: {port: 8080}}
        lifecycle: {preStop: {sleep: {seconds: 2}}}
`;
