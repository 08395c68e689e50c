export const PANES = [
  { value: 'timeline', label: 'Timeline' },
  { value: 'graph', label: 'Graph' },
  { value: 'editor', label: 'YAML' },
] as const;
