// The types of `import … from 'tslab'` in a cell. The session supplies the values.
import type { TslabDisplay, TslabModule } from './display.js';

export type Display = TslabDisplay;
export declare const display: TslabModule['display'];
export declare const newDisplay: TslabModule['newDisplay'];
export declare const versions: TslabModule['versions'];
