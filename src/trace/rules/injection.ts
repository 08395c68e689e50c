import { KUBERNETES_DOCS, type Rule } from './rule.ts';

const WEBHOOKS = `${KUBERNETES_DOCS}/reference/access-authn-authz/extensible-admission-controllers/`;

/** A trailing comment lists the keys of an entry's `data`. */
export const INJECTION_RULES = {
  // by (Istio, Linkerd, Vault or GCS FUSE), mode (classic, hold, native or init), containers (joined by commas)
  injected: { title: 'A mutating webhook changes a new pod', docs: WEBHOOKS },
  'restart-policy-dropped': { title: 'An old webhook drops fields that it does not know', docs: WEBHOOKS }, // by, mode
  'first-container-shifted': {
    title: 'An injected container takes containers[0]',
    docs: `${KUBERNETES_DOCS}/reference/labels-annotations-taints/#kubectl-kubernetes-io-default-container`,
  }, // first, shifted, index, defaultContainer (what kubectl picks)
} as const satisfies Record<string, Rule>;
