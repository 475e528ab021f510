const handlers = new Set<() => unknown>();

/** Runs if a signal ends the command before the returned function is called. */
export function onInterrupt(handle: () => unknown): () => void {
  handlers.add(handle);
  return () => void handlers.delete(handle);
}

export const interrupt = (): void => handlers.forEach((handle) => handle());
