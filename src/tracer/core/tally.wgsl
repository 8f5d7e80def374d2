// Counts of what the user should hear about. tally.ts reads them.

struct Tally {
  nonFinite: atomic<u32>,
  // Camera paths that only their age ended.
  retired: atomic<u32>,
  // Hits on a small light that no other technique could have made.
  loneHits: atomic<u32>,
  // Lines that crossed more surfaces than are followed.
  tangled: atomic<u32>,
  // The largest amounts by which a user's weights fell short of 1 and passed it, as the bits of floats.
  shortfall: atomic<u32>,
  excess: atomic<u32>,
}

@group(0) @binding(3) var<storage, read_write> tally: Tally;

// Frequent counts stop here, short of wrapping round.
const PLENTY = 0x40000000u;
