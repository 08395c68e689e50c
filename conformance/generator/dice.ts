import { draw } from '../../src/engine/clock/random.ts';

/** Seeded choices. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<Item>(...items: Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  private next(): number {
    return draw(this.seed, ['generator', this.throws++]);
  }
}
