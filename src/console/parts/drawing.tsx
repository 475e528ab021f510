import '@xyflow/react/dist/style.css';
import './drawing.css';
import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import {
  BaseEdge,
  Controls,
  Handle,
  MarkerType,
  Position,
  ReactFlow,
  type Edge,
  type EdgeProps,
  type Node,
  type NodeProps,
  type Viewport,
} from '@xyflow/react';
import { useMemo, useState, type FocusEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { layOut, moreLabel, type Arrow, type Dot, type Layout } from './layout.js';

type DotNode = Node<{ dot: Dot }>;
type ArrowEdge = Edge<{ arrow: Layout['arrows'][number] }>;

const DotView = ({ data: { dot } }: NodeProps<DotNode>): ReactNode => (
  <div className="dot nopan" data-tone={dot.tone} data-dot={dot.id}>
    <Handle type="target" position={Position.Left} />
    {dot.href ? (
      <Link href={dot.href} title={dot.label}>
        {dot.label}
      </Link>
    ) : (
      <span title={dot.label}>{dot.label}</span>
    )}
    {dot.more && (
      <button type="button" aria-label={`Expand ${dot.label} ${moreLabel(dot.more.count)}`} onClick={dot.more.show}>
        {moreLabel(dot.more.count)}
      </button>
    )}
    <Handle type="source" position={Position.Right} />
  </div>
);

function ArrowView({ data, markerEnd }: EdgeProps<ArrowEdge>): ReactNode {
  const { path, label, x, y, isDashed } = data!.arrow;
  const short = label.length > 36 ? `${label.slice(0, 35)}…` : label;
  return (
    <BaseEdge
      path={path}
      label={short}
      labelX={x}
      labelY={y}
      markerEnd={markerEnd}
      strokeDasharray={isDashed ? '4 4' : undefined}
    />
  );
}

const [NODE_TYPES, EDGE_TYPES] = [{ dot: DotView }, { arrow: ArrowView }];
const [MARGIN, MAX_HEIGHT, CONTROLS] = [24, 640, 24];

interface DrawingProps {
  label: string;
  dots: Dot[];
  arrows: Arrow[];
  /** The dot to keep in sight, if not all fit. */
  centre?: string;
  /** Below this, it is cut off and not shrunk. */
  leastZoom: number;
}

export default function Drawing({ label, dots, arrows, ...rest }: DrawingProps): ReactNode {
  const { ref, width } = useElementSize();
  return (
    <div ref={ref} className="drawing" role="group" aria-label={label}>
      {width > 0 && <Canvas layout={layOut(dots, arrows)} width={width} {...rest} />}
    </div>
  );
}

/** Along one axis: centres what fits, and otherwise the point, as far as the edges allow. */
const offsetOf = (room: number, extent: number, point: number): number =>
  extent <= room - 2 * MARGIN
    ? (room - extent) / 2
    : Math.min(MARGIN, Math.max(room - MARGIN - extent, room / 2 - point));

/** It places itself until someone pans or zooms, and again when it grows. */
function Canvas({
  layout,
  width,
  centre,
  leastZoom,
}: Pick<DrawingProps, 'centre' | 'leastZoom'> & { layout: Layout; width: number }): ReactNode {
  const fit = Math.min(1, (width - 2 * MARGIN) / layout.width, (MAX_HEIGHT - 2 * MARGIN) / layout.height);
  const zoom = Math.max(leastZoom, fit);
  const height = Math.min(MAX_HEIGHT, layout.height * zoom + 2 * MARGIN);
  function around(id?: string): Viewport {
    const { x = 0, y = 0 } = layout.dots.find((dot) => dot.id === id) ?? {};
    return {
      zoom,
      x: offsetOf(width, layout.width * zoom, x * zoom),
      y: offsetOf(height, layout.height * zoom, y * zoom),
    };
  }
  const shape = `${width} ${layout.width} ${layout.height}`;
  const [moved, setMoved] = useState<{ shape: string; viewport: Viewport }>();
  const move = (viewport: Viewport): void => setMoved({ shape, viewport });
  const [nodes, edges] = useMemo(() => elementsOf(layout), [layout]);
  const hasControls = fit < 0.8 || moved !== undefined;
  function showFocus({ target }: FocusEvent<HTMLElement>): void {
    const id = target.closest<HTMLElement>('[data-dot]')?.dataset.dot;
    if (id && fit < zoom && target.matches(':focus-visible')) move(around(id));
  }
  return (
    <div style={{ height: height + (fit < 0.8 ? CONTROLS : 0) }} onFocus={showFocus}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        viewport={moved?.shape === shape ? moved.viewport : around(centre)}
        onViewportChange={move}
        minZoom={0.1}
        forceColorMode={useComputedColorScheme()}
        defaultMarkerColor="#868e9c"
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
        panActivationKeyCode={null}
        proOptions={{ hideAttribution: true }}
      >
        {hasControls && <Controls showInteractive={false} position="bottom-right" orientation="horizontal" />}
      </ReactFlow>
    </div>
  );
}

function elementsOf({ dots, arrows }: Layout): [DotNode[], ArrowEdge[]] {
  const labels = new Map(dots.map(({ id, label }) => [id, label]));
  return [
    dots.map(({ x, y, width, height, ...dot }) => ({
      id: dot.id,
      type: 'dot',
      position: { x: x - width / 2, y: y - height / 2 },
      width,
      height,
      // With this given, a node is not hidden each time until it has been measured.
      measured: { width, height },
      data: { dot },
    })),
    arrows.map((arrow, at) => ({
      id: String(at),
      type: 'arrow',
      source: arrow.from,
      target: arrow.to,
      markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16 },
      ariaLabel: `${labels.get(arrow.from)} ${arrow.label} ${labels.get(arrow.to)}`,
      data: { arrow },
    })),
  ];
}
