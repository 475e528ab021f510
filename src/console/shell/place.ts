import { useLocation, useSearch } from 'wouter';

export type Parameters = Record<string, string | number | null | undefined>;

export interface Place {
  /** "ask", or empty at the root. */
  view: string;
  get(name: string): string | undefined;
  number(name: string): number | undefined;
  /** The parameter, if it is one of these. */
  oneOf<Value extends string>(name: string, values: readonly Value[]): Value | undefined;
  /** The link to this page with some parameters changed. */
  here(changes: Parameters): string;
  /** The link to a view of the same graph. */
  at(view: string, parameters?: Parameters): string;
  go(link: string, options?: { replace: boolean }): void;
}

function linkOf(view: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? '') !== '');
  const search = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `/${view}${search && `?${search}`}`;
}

/** What is on show is in the URL, so that it can be shared, and loaded again. */
export function usePlace(): Place {
  const [path, go] = useLocation();
  // The hook decodes its result once too often, so it serves only to hear of changes.
  useSearch();
  const [view, now] = [path.slice(1), Object.fromEntries(new URLSearchParams(location.search))];
  return {
    view,
    go,
    get: (name) => now[name] || undefined,
    number: (name) => (/^\d{1,9}$/.test(now[name]) ? Number(now[name]) : undefined),
    oneOf: (name, values) => values.find((value) => value === now[name]),
    here: (changes) => linkOf(view, { ...now, ...changes }),
    at: (other, parameters) => linkOf(other, { graph: now.graph, ...parameters }),
  };
}
