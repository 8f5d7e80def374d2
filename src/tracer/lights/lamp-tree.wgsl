#if LAMPS
// Chooses among lamps by power over distance², and by how the vertex faces them.
// The tree halves the ranks, so a node is named by the rank where it
// splits. Its rows are a ball round each half, then each half's power and the lamp that has the node's rank.

struct LampChoice {
  lamp: u32,
  // By power and distance alone. MIS uses this, as a light path could not know the rest.
  chance: f32,
  // That over the chance with which it was really chosen.
  boost: f32,
}

#if MANY_LAMPS
// Never 0, as the ball may understate its lamps.
fn favour(outlook: Outlook, ball: vec4f, origin: vec3f) -> f32 {
  let offset = ball.xyz - origin;
  let inverse = inverseSqrt(max(squared(offset), ball.w));
  let size2 = ball.w * inverse * inverse;
  let matte = select(1.0, saturate(dot(outlook.normal, offset) * inverse) + size2 + 0.02, outlook.width2 > 0.0);
#if GLOSSY
  let width2 = outlook.width2 + size2;
  let spread = width2 + squared(offset * inverse - outlook.mirror);
  return mix(matte, width2 / (spread * spread), 0.99 * outlook.glossyShare);
#else
  return matte;
#endif
}

// Each half's power over its distance², multiplied across. The balls hold their squared radii.
fn worthOfHalves(split: u32, origin: vec3f) -> vec2f {
  let row = world.lampTreeAt + 3u * split;
  let first = tables[row];
  let second = tables[row + 1u];
  return tables[row + 2u].xy * vec2f(max(squared(second.xyz - origin), second.w), max(squared(first.xyz - origin), first.w));
}

fn shareOf(worth: vec2f, isFirst: bool) -> f32 { return select(worth.y, worth.x, isFirst) / (worth.x + worth.y); }

fn descend(origin: vec3f, outlook: Outlook, byPower: bool, given: f32) -> LampChoice {
  var ranks = vec2u(0, world.lampCount);
  var plainChance = 1.0;
  var chance = 1.0;
  var u = given;
  var spent = 1.0;
  while (ranks.y - ranks.x > 1u) {
    let split = (ranks.x + ranks.y) / 2u;
    let row = world.lampTreeAt + 3u * split;
    let plain = worthOfHalves(split, origin);
    var worth = tables[row + 2u].xy;
    if (!byPower) { worth = plain * vec2f(favour(outlook, tables[row], origin), favour(outlook, tables[row + 1u], origin)); }
    let ofFirst = shareOf(worth, true);
    let isFirst = u < ofFirst;
    let taken = select(1.0 - ofFirst, ofFirst, isFirst);
    ranks = select(vec2u(split, ranks.y), vec2u(ranks.x, split), isFirst);
    u = min(select(u - ofFirst, u, isFirst) / taken, BELOW_ONE);
    chance *= taken;
    plainChance *= shareOf(plain, isFirst);
    // Each choice uses up digits of the random number.
    if (chance < 0x1p-10 * spent) {
      u = random();
      spent = chance;
    }
  }
  return LampChoice(u32(tables[world.lampTreeAt + 3u * ranks.x + 2u].z), plainChance, plainChance / chance);
}

fn lampChance(lamp: u32, origin: vec3f) -> f32 {
  let rank = lampAt(lamp).rank;
  var ranks = vec2u(0, world.lampCount);
  var chance = 1.0;
  while (ranks.y - ranks.x > 1u) {
    let split = (ranks.x + ranks.y) / 2u;
    chance *= shareOf(worthOfHalves(split, origin), rank < split);
    ranks = select(vec2u(split, ranks.y), vec2u(ranks.x, split), rank < split);
  }
  return chance;
}
#else
fn descend(origin: vec3f, outlook: Outlook, byPower: bool, u: f32) -> LampChoice { return LampChoice(0, 1, 1); }
fn lampChance(lamp: u32, origin: vec3f) -> f32 { return 1.0; }
#endif

fn lampByPower(u: f32) -> u32 { return descend(vec3f(0), Outlook(), true, u).lamp; }
#endif
