import { type Command, Option } from 'commander';
import * as z from 'zod';
import { renderOptionsSchema, type RenderBudget, type RenderSettings } from '../tracer/options.js';
import { examples } from './examples.js';

/** What each option of `render` means. The type makes sure that none is left without a flag. */
const meanings: Record<keyof (RenderSettings & RenderBudget), string> = {
  width: 'pixels across (default: 256, or 4/3 of the height)',
  height: 'pixels down (default: 3/4 of the width)',
  spp: 'samples a pixel, in all (default: 64)',
  seconds: 'render for about this long; --spp then caps the samples',
  relativeError: 'render until the RMS error is about this share of the mean',
  seed: 'results of different seeds can be merged (default: 1)',
  estimator: 'how paths are made (default: auto)',
  heuristic: 'MIS weights: power (the default), balance, cutoff, maximum, uniform, or JSON',
  sampler: 'the random numbers (default: sobol)',
  jitter: 'spread samples over each pixel (the default); --no-jitter uses pixel centres',
  replicates: 'independent scrambles behind the error bars (default: 16)',
  maxBounces: 'scattering events (default: no limit)',
  maxDiffuseBounces: 'scattering events that are not mirror or glass (default: no limit)',
  singleScattering: 'a quick draft: the air scatters only direct light',
  traversal: 'how rays find shapes (default: the faster)',
  lampSampling: 'how connections pick a point on a lamp',
  technique: 'run one technique alone',
  model: 'whether a sample runs every technique or one (default: multi)',
  shares: 'how often each technique runs, as JSON: {"hit":1,"connect":3}',
  layers: 'further images, stored in .exr and .ffr files',
  glowShare: 'the share of connections that aim at glowing distance fields',
  photonRadius: "the photon map's first gathering radius",
  shaderEdits: 'replacements in the shader, as JSON: [{"find":"…","replace":"…"}]',
};

/** The flag of an option: `maxBounces` has `--max-bounces`. */
export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

/** A number, JSON, or else a word. The options' own schema then judges it. */
function parseValue(text: string): unknown {
  if (text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function addRender(program: Command): void {
  const command = program
    .command('render')
    .summary('render a scene to files')
    .description(
      'Renders a scene to files. Ctrl-C saves the image so far. After that, or after a kill, the same command resumes.',
    )
    .argument('<scene>', 'a .json, .obj, .ply, .gltf or .glb file; a built-in name; or an .ffr result to refine')
    .requiredOption(
      '-o, --out <file>',
      '.png, .exr, .npy, or .ffr for the whole result; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    );
  for (const [name, meaning] of Object.entries(meanings)) {
    const schema = renderOptionsSchema.shape[name as keyof typeof meanings].unwrap();
    const flag = flagOf(name);
    if (schema instanceof z.ZodEnum) command.addOption(new Option(`${flag} <name>`, meaning).choices(schema.options));
    else if (schema instanceof z.ZodBoolean) {
      command.option(flag, meaning).addOption(new Option(flag.replace('--', '--no-')).hideHelp());
    } else command.option(`${flag} <value>`, meaning, parseValue);
  }
  command
    .option(
      '--exposure <value>',
      'PNG: multiplies radiance before the tone curve (default: from the image)',
      parseValue,
    )
    .option('--stderr', 'NPY: store the standard errors too, in the shape (2, height, width, 3)')
    .option('--checkpoint <seconds>', 'time between checkpoints', parseValue, 30)
    .option('-q, --quiet', 'print only warnings and errors')
    .addHelpText(
      'after',
      examples(
        ['freeflight render lampInFog --out lamp.png', 'A built-in scene; a wrong name lists them all'],
        [
          'freeflight render room.glb -o room.png -o room.exr --width 1920 --height 1080 --seconds 60',
          'A model, for a minute',
        ],
        [
          'freeflight render scene.json --out a.ffr --spp 256 --estimator path --max-bounces 6',
          'Keep the whole result',
        ],
        ['freeflight render a.ffr --out a.ffr --out a.png --spp 4096', 'Refine it later'],
      ),
    )
    .action(async (source: string, flags) => (await import('./render-job.js')).renderJob(source, flags));
}
