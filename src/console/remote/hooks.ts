import { notifications } from '@mantine/notifications';
import {
  keepPreviousData,
  queryOptions,
  skipToken,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { print, type DocumentNode } from 'graphql';
import { useState } from 'react';
import type { TadaDocumentNode } from '../../client/graphql.js';
import { queryClient, refresh } from './cache.js';
import { request } from './request.js';

interface ReadOptions {
  /** The last result stays on show while the next is read. */
  keepsLast?: boolean;
  /** It is not read again when the window gets the focus. */
  isCostly?: boolean;
}

/** With no variables, nothing is read yet. */
export const reading = <Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | undefined,
  { keepsLast, isCostly }: ReadOptions = {},
): UseQueryOptions<Data> =>
  queryOptions<Data>({
    queryKey: [print(document), variables],
    queryFn: variables ? ({ signal }) => request(document, variables, signal) : skipToken,
    placeholderData: keepsLast ? keepPreviousData : undefined,
    staleTime: isCostly ? Infinity : 0,
  });

export const useRead = <Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | undefined,
  options?: ReadOptions,
): UseQueryResult<Data> => useQuery(reading(document, variables, options));

export const reread = (document: DocumentNode): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: [print(document)] });

export const PAGE_SIZE = 20;

export interface Connection<Node> {
  totalCount: number;
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Pages<Node, Data = unknown> {
  read: UseQueryResult<Data>;
  page?: Connection<Node> | null;
  /** The cursors that led to this page. */
  trail: string[];
  setTrail(trail: string[]): void;
}

/** One page at a time, so that a list of any length costs the same. Other variables start at the first page. */
export function usePages<Data, Variables, Node>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Omit<Variables, 'first' | 'after'>>,
  pick: (data: Data) => Connection<Node> | null | undefined,
): Pages<Node, Data> {
  const list = JSON.stringify(variables);
  const [turned, setTurned] = useState({ list, trail: [] as string[] });
  const trail = turned.list === list ? turned.trail : [];
  const read = useRead(document, { ...variables, first: PAGE_SIZE, after: trail.at(-1) } as Variables, {
    keepsLast: true,
  });
  return { read, page: read.data && pick(read.data), trail, setTrail: (next) => setTurned({ list, trail: next }) };
}

export const announce = (done: string, caveats = ''): void =>
  void notifications.show(
    caveats ? { title: done, message: caveats, color: 'yellow', autoClose: 15_000 } : { message: done, color: 'teal' },
  );

export const complain = ({ message }: Error): void =>
  void notifications.show({ message, color: 'red', autoClose: false });

/** For a button with no form to show an error in. What is on show is read again afterwards. */
export const useAction = <Input = void>(
  act: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> => useMutation({ mutationFn: act, onError: complain, onSuccess: refresh });
