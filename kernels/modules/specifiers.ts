/** Opens a specifier that carries, as JSON, what a cell imports and the place to resolve it from. */
export const cellScheme = 'freeflight-cell:';

/** Modules that the kernel supplies itself, whatever is installed beside the notebook. */
export const provided = ['freeflight', 'tslab'];
