export const STEPS = ['predict', 'watch', 'repair', 'review'] as const;
export type Step = (typeof STEPS)[number];

/** Where in a workshop the page is. The address holds all of it. */
export interface Place {
  /** A lesson's id; null for the list of lessons. */
  lesson: string | null;
  step: Step;
  present: boolean;
  handout: boolean;
}

export const LIST: Place = { lesson: null, step: 'predict', present: false, handout: false };

export function readPlace(fragment: string): Place {
  const parameters = new URLSearchParams(fragment.slice(1));
  return {
    lesson: parameters.get('lesson'),
    step: STEPS.find((step) => step === parameters.get('step')) ?? 'predict',
    present: parameters.has('present'),
    handout: parameters.has('handout'),
  };
}

/** `link` is the fragment that holds a trainer's workshop; null for the built-in course. */
export function fragmentOf(link: string | null, { lesson, step, present, handout }: Place): string {
  if (lesson === null) return `${link ?? '#lessons'}${handout ? '&handout' : ''}`;
  return `${link ? `${link}&` : '#'}lesson=${lesson}&step=${step}${present ? '&present' : ''}`;
}
