/** Benchmark values from the literature, for light that arrives along the normal. */
export const published = {
  /** Van de Hulst, Multiple Light Scattering (1980). The transmittance includes the light that passes untouched. */
  vanDeHulst: { albedo: 0.9, g: 0.75, opticalThickness: 2, reflectance: 0.09739, transmittance: 0.66096 },
  /** Giovanelli, Optica Acta 2 (1955): a half-space behind a smooth surface, whose own reflection of 0.04 is included. */
  giovanelli: { albedo: 0.9, g: 0, ior: 1.5, reflectance: 0.26 },
} as const;
