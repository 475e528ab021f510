import { Button, FileButton, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { complain } from '../../remote/hooks.js';

/** A folder's files are named by their paths, so that equal names stay apart. Hidden ones are left out. */
async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const inner of batch) if (!inner.name.startsWith('.')) files.push(...(await filesIn(inner)));
  }
}

const droppedIn = async ({ items }: DataTransfer): Promise<File[]> =>
  (
    await Promise.all(
      [...items].map(async (item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesIn(entry) : file ? [file] : [];
      }),
    )
  ).flat();

/** Takes a drop anywhere in the window, since the browser would leave the page for one that missed. */
export function Drop({ onFiles }: { onFiles(files: File[]): void }): ReactNode {
  const [isOver, setIsOver] = useState(false);
  const reset = useRef<() => void>(null);
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  useWindowEvent('dragover', (event) => hasFiles(event) && (event.preventDefault(), setIsOver(true)));
  useWindowEvent('dragleave', (event) => event.relatedTarget || setIsOver(false));
  useWindowEvent('drop', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setIsOver(false);
    droppedIn(event.dataTransfer!).then(onFiles, complain);
  });
  return (
    <Stack className="drop" data-over={isOver || undefined} align="center" ta="center" gap={6}>
      <Upload size={22} color="var(--mantine-color-dimmed)" />
      <Text fw={600} size="md">
        Drop files or folders here
      </Text>
      <Text c="dimmed">
        PDF, Word, PowerPoint, Excel, HTML, Markdown, text, CSV, JSON and RDF. A known name replaces the earlier file.
      </Text>
      <FileButton
        multiple
        resetRef={reset}
        onChange={(files) => (onFiles(files), reset.current?.())}
        inputProps={{ 'aria-label': 'Files' }}
      >
        {(props) => (
          <Button {...props} variant="default" mt={4}>
            Choose files
          </Button>
        )}
      </FileButton>
    </Stack>
  );
}
