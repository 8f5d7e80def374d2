// The ranges of the closed forms' arguments.
import * as z from 'zod';

export const nonNegative = z.number().min(0);
export const positive = z.number().positive();
export const share = z.number().min(0).max(1);
export const asymmetry = z.number().gt(-1).lt(1);
