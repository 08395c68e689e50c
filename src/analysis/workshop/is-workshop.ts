/** Tells a workshop file from a scenario without parsing it. */
export function isWorkshop(text: string): boolean {
  return /^kind: *["']?Workshop\b/m.test(text) && /^apiVersion: *["']?podscope\//m.test(text);
}
