// Loads the large scripts, each once, and only when it is asked for.

export const home = (document.currentScript as HTMLScriptElement).src;
const loading: Record<string, Promise<unknown>> = {};

export function load<Exports>(name: string) {
  loading[name] ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(`${name}?v=${BUILD.versions[name]}`, home).href;
    script.onload = script.onerror = () => {
      script.remove();
      if (script.exports) return resolve(script.exports);
      delete loading[name]; // so that the reader can try again
      reject(new Error(`${name} did not load`));
    };
    document.head.append(script);
  });
  return loading[name] as Promise<Exports>;
}
