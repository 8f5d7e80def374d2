/** The settings that decide a render's samples. */
export interface RenderSettings {
  width: number;
  height: number;
  spp: number;
  seed: number;
}
