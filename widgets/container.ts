// The script that JupyterLab loads first. It is a Module Federation container: `init` receives the packages that the
// page shares, and `get` returns our plugins.

/** By package, then by version. */
type ShareScope = Record<string, Record<string, { get(): Promise<() => unknown>; loaded?: unknown }>>;

const extensionUrl = new URL(EXTENSION_FILE, (document.currentScript as HTMLScriptElement).src).href;
const shared: Record<string, unknown> = {};
let scope: ShareScope;

((window as { _JUPYTERLAB?: Record<string, unknown> })._JUPYTERLAB ??= {}).freeflight = {
  shared,
  init(given: ShareScope): void {
    scope = given;
  },
  async get(name: './extension' | './mimeExtension'): Promise<() => unknown> {
    for (const packageName of SHARED_PACKAGES) {
      const copies = Object.values(scope[packageName] ?? {});
      const copy = copies.find(({ loaded }) => loaded) ?? copies.at(-1);
      if (!copy) throw new Error(`freeflight's widgets need ${packageName}. Is jupyterlab_widgets installed?`);
      shared[packageName] = (await copy.get())();
    }
    const plugins = (await import(extensionUrl)) as typeof import('./extension.js');
    return () => ({ __esModule: true, default: name === './extension' ? plugins.extension : plugins.mimeExtension });
  },
};
