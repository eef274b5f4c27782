import { getHeapStatistics } from "node:v8";

/** With the nodes that are asked for. */
const BYTES_A_CHARACTER = 150;
const BALLAST_BYTES = 2 ** 25;
const untilFullCollection = new FinalizationRegistry(() => undefined);
let unseen = 0;

/**
 * V8 does not see the parser's memory, and so lets thousands of dead trees wait for a collection. It does count an
 * ArrayBuffer, which takes no memory while nothing is written to it. So now and then one stands in for the trees.
 */
export function accountForTree(text: string): void {
  unseen += text.length * BYTES_A_CHARACTER;
  // A collection costs as much as the heap is large, so they have to get rarer as it grows.
  if (unseen < BALLAST_BYTES || unseen < getHeapStatistics().used_heap_size / 2) return;
  unseen = 0;
  untilFullCollection.register(new ArrayBuffer(BALLAST_BYTES), undefined);
}
