import { fileURLToPath } from 'node:url';

/** A file that ships with the package. `src/` and `dist/` are equally deep, so it works from both. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
