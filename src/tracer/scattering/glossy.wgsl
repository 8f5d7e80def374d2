#if GLOSSY
// Metallic-roughness: a GGX lobe with separable Smith masking and Schlick's Fresnel term, over a diffuse base.

fn fifthPower(x: f32) -> f32 { return (x * x) * (x * x) * x; }

fn schlick(material: Material, cosine: f32) -> vec3f {
  let head = mix(vec3f(0.04), material.color, material.metallic);
  return head + (1.0 - head) * fifthPower(saturate(1.0 - cosine));
}

// Smith's masking term over 2 cos θ.
fn masking(cosine: f32, alpha2: f32) -> f32 { return 1.0 / (cosine + sqrt(alpha2 + (1.0 - alpha2) * cosine * cosine)); }

// With 0.955, a bound from below on what the coat lets through at this angle, whatever its roughness.
fn throughCoat(cosine: f32) -> f32 {
  let slant = (1.0 - cosine) * (1.0 - cosine);
  return 1.0 - slant * slant;
}

// How often the GGX lobe is sampled, not the base.
fn specularChance(material: Material, cosine: f32) -> f32 {
  let coat = max(largest(schlick(material, cosine)), 0.01);
  return coat / (coat + (1.0 - material.metallic) * largest(material.color));
}

// Both directions are above the surface.
fn glossyLobe(material: Material, normal: vec3f, back: vec3f, direction: vec3f) -> Lobe {
  let cosBack = dot(normal, back);
  let cosOut = dot(normal, direction);
  let half = normalize(back + direction);
  let alpha2 = material.spread * material.spread;
  // The sine comes from a cross product, as 1 − cos² has no digits left in a sharp lobe.
  let spread = alpha2 * dot(normal, half) * dot(normal, half) + squared(cross(normal, half));
  let facets = alpha2 / (PI * spread * spread);
  let maskBack = masking(cosBack, alpha2);
  let maskOut = masking(cosOut, alpha2);
  let fresnel = schlick(material, dot(back, half));

  // 14/15 is the cosine-weighted mean of `throughCoat`, so the base and the coat never reflect more than 1.
  let coupled = 0.955 * (15.0 / 14.0) * throughCoat(cosBack) * throughCoat(cosOut);
  let base = select(1.0 - fresnel, vec3f(coupled), material.kind == PBR) * material.color * (1.0 - material.metallic) / PI;
  return Lobe(
    (base + fresnel * (facets * maskBack * maskOut)) * cosOut,
    mix(cosOut / PI, 0.5 * facets * maskBack, specularChance(material, cosBack)),
    mix(cosBack / PI, 0.5 * facets * maskOut, specularChance(material, cosOut)),
  );
}

// Reflects in a facet drawn from those that `back` sees (Dupuy and Benyoub 2023).
fn sampleGgx(normal: vec3f, back: vec3f, alpha: f32, u: vec2f) -> vec3f {
  let stretched = normalize(mix(normal * dot(normal, back), back, alpha));
  let facet = stretched + around(normal, u.x * (1.0 + dot(normal, stretched)), u.y);
  return reflect(-back, normalize(mix(normal * dot(normal, facet), facet, alpha)));
}
#endif
