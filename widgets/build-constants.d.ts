// What build.js fills in.
declare const EXTENSION_FILE: string;
declare const PLOTLY_FILE: string;
declare const SHARED_PACKAGES: string[];

declare module '*.css' {
  const text: string;
  export default text;
}
