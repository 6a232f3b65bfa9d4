/** Filled in by assets.py: a version for each script that loads late, and the worker's source. */
declare const BUILD: { versions: Record<string, number>; worker: string };

/** What a script that loads late hands back. */
interface HTMLScriptElement {
  exports: unknown;
}

/** What comes from Pyodide, storage or a file, in a shape that the compiler cannot know. */
type Foreign = ReturnType<typeof JSON.parse>;

declare module "node:*";
