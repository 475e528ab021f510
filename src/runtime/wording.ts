export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** NOT_IN_GRAPH is "not in graph". */
export const inWords = (name: string): string => name.toLowerCase().replaceAll('_', ' ');
