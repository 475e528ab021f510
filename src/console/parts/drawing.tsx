import '@xyflow/react/dist/style.css';
import './drawing.css';
import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import {
  BaseEdge,
  Controls,
  getViewportForBounds,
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
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { layOut, moreLabel, type Arrow, type Dot, type Layout } from './layout.js';

type DotNode = Node<{ dot: Dot }>;
type ArrowEdge = Edge<{ arrow: Layout['arrows'][number] }>;

const DotView = ({ data: { dot } }: NodeProps<DotNode>): ReactNode => (
  <div className="dot nopan" data-tone={dot.tone}>
    <Handle type="target" position={Position.Left} />
    {dot.href ? (
      <Link href={dot.href} title={dot.label}>
        {dot.label}
      </Link>
    ) : (
      <span title={dot.label}>{dot.label}</span>
    )}
    {dot.more && (
      <button type="button" aria-label={`Expand ${dot.label}`} onClick={dot.more.show}>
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
const [MARGIN, MAX_HEIGHT, MIN_ZOOM, CONTROLS] = [24, 640, 0.2, 24];

interface DrawingProps {
  label: string;
  dots: Dot[];
  arrows: Arrow[];
  hasControls?: boolean;
}

export default function Drawing({ label, dots, arrows, hasControls }: DrawingProps): ReactNode {
  const { ref, width } = useElementSize();
  return (
    <div ref={ref} className="drawing" role="group" aria-label={label}>
      {width > 0 && <Canvas layout={layOut(dots, arrows)} width={width} hasControls={hasControls} />}
    </div>
  );
}

/** The graph fits its box until someone pans or zooms, and again when it grows. */
function Canvas({ layout, width, hasControls }: { layout: Layout; width: number; hasControls?: boolean }): ReactNode {
  const scale = Math.min(1, (width - 2 * MARGIN) / layout.width);
  const height = Math.min(MAX_HEIGHT, layout.height * scale + 2 * MARGIN);
  const shape = `${width} ${layout.width} ${layout.height}`;
  const [moved, setMoved] = useState<{ shape: string; viewport: Viewport }>();
  const fitted = getViewportForBounds({ x: 0, y: 0, ...layout }, width, height, MIN_ZOOM, 1, `${MARGIN}px`);
  const [nodes, edges] = useMemo(() => elementsOf(layout), [layout]);
  return (
    <div style={{ height: height + (hasControls ? CONTROLS : 0) }}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        viewport={moved?.shape === shape ? moved.viewport : fitted}
        onViewportChange={(viewport) => setMoved({ shape, viewport })}
        minZoom={MIN_ZOOM}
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
