import { Presets, SingleBar } from 'cli-progress';

/** A bar on a terminal. In a log it is a line now and then. */
export const progressBar = (unit: string): SingleBar =>
  new SingleBar(
    {
      format: `{label} {bar} {value}/{total}${unit}`,
      barsize: 30,
      linewrap: true,
      noTTYOutput: true,
      notTTYSchedule: 5000,
    },
    Presets.shades_classic,
  );

/** Works through the items in order, with a bar if it takes a while. */
export async function withProgress<Item, Result>(
  label: string,
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const [bar, results] = [progressBar(''), [] as Result[]];
  const showing = setTimeout(() => bar.start(items.length, results.length, { label: label.padEnd(11) }), 500);
  try {
    for (const item of items) bar.update(results.push(await work(item)));
    return results;
  } finally {
    clearTimeout(showing);
    bar.stop();
  }
}

const megabytes = (bytes: number): number => Math.ceil(bytes / 1e6);

export function showDownloads(): (name: string, done: number, total: number) => void {
  const bar = progressBar(' MB');
  return (name, done, total) => {
    if (done === 0) {
      bar.stop();
      console.error(`Downloading ${name}${total > 0 ? ` (${megabytes(total)} MB)` : ''}`);
      if (total > 5e6) bar.start(megabytes(total), 0, { label: ' ' });
    }
    bar.update(megabytes(done));
    if (done === total) bar.stop();
  };
}
