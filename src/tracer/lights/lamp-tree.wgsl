#if LAMPS
// Chooses among lamps by power over distance². The tree halves the ranks, so a node is named by the rank where it
// splits. Its rows are a ball round each half, then each half's power and the lamp that has the node's rank.

struct LampChoice {
  lamp: u32,
  chance: f32,
}

#if MANY_LAMPS
fn chanceOfFirstHalf(split: u32, origin: vec3f, byPower: bool) -> f32 {
  let row = world.lampTreeAt + 3u * split;
  var worth = tables[row + 2u].xy;
  if (!byPower) {
    let first = tables[row];
    let second = tables[row + 1u];
    // Multiplied across, not divided. The balls hold their squared radii.
    worth *= vec2f(max(squared(second.xyz - origin), second.w), max(squared(first.xyz - origin), first.w));
  }
  return worth.x / (worth.x + worth.y);
}

fn chooseLamp(origin: vec3f, byPower: bool, given: f32) -> LampChoice {
  var ranks = vec2u(0, world.lampCount);
  var chance = 1.0;
  var u = given;
  var spent = 1.0;
  while (ranks.y - ranks.x > 1u) {
    let split = (ranks.x + ranks.y) / 2u;
    let ofFirst = chanceOfFirstHalf(split, origin, byPower);
    let isFirst = u < ofFirst;
    let taken = select(1.0 - ofFirst, ofFirst, isFirst);
    ranks = select(vec2u(split, ranks.y), vec2u(ranks.x, split), isFirst);
    u = min(select(u - ofFirst, u, isFirst) / taken, BELOW_ONE);
    chance *= taken;
    // Each choice uses up digits of the random number.
    if (chance < 0x1p-10 * spent) {
      u = random();
      spent = chance;
    }
  }
  return LampChoice(u32(tables[world.lampTreeAt + 3u * ranks.x + 2u].z), chance);
}

fn lampChance(lamp: u32, origin: vec3f) -> f32 {
  let rank = lampAt(lamp).rank;
  var ranks = vec2u(0, world.lampCount);
  var chance = 1.0;
  while (ranks.y - ranks.x > 1u) {
    let split = (ranks.x + ranks.y) / 2u;
    let ofFirst = chanceOfFirstHalf(split, origin, false);
    chance *= select(1.0 - ofFirst, ofFirst, rank < split);
    ranks = select(vec2u(split, ranks.y), vec2u(ranks.x, split), rank < split);
  }
  return chance;
}
#else
fn chooseLamp(origin: vec3f, byPower: bool, u: f32) -> LampChoice { return LampChoice(0, 1); }
fn lampChance(lamp: u32, origin: vec3f) -> f32 { return 1.0; }
#endif
#endif
