import { structPacker } from '../../gpu/layout.js';
import source from './uniforms.wgsl';

export const packWorld = structPacker(source, 'World');
export const packBatch = structPacker(source, 'Batch');
export const packTargets = structPacker(source, 'Targets');
