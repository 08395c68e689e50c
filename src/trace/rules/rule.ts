export interface Rule {
  /** The rule in a few words. */
  title: string;
  /** Where it is documented. */
  docs?: string;
}

export const KUBERNETES_DOCS = 'https://kubernetes.io/docs';
