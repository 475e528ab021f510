"""Writes a trained network as ONNX, with its matrices in eight bits."""

from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from .encoder import MAX_TOKENS, WIDTH


def exported(model: nn.Module, inputs: dict[str, Tensor], output: str, axis: int, size: int) -> onnx.ModelProto:
    """Along `axis`, every input may have any size up to `size`."""
    dynamic = torch.export.Dim("size", max=size)
    program = torch.onnx.export(
        model.cpu().eval(),
        tuple(inputs.values()),
        input_names=list(inputs),
        output_names=[output],
        dynamic_shapes=tuple({axis: dynamic} for _ in inputs),
        opset_version=20,
        verbose=False,
    )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # They hold stack traces with the trainer's paths.
    proto = program.model_proto
    del proto.graph.value_info[:]
    return proto


def ship_term_head(head: nn.Module, path: Path) -> None:
    onnx.save(exported(head, {"texts": torch.zeros(2, 4, WIDTH)}, "terms", 0, 1 << 20), path)


def ship(model: nn.Module, example: tuple[Tensor, Tensor], output: str, path: Path) -> None:
    ids, parts = (tensor.cpu().int() for tensor in example)
    # Without VNNI, products of full eight-bit weights overflow. Seven bits give every processor the same result.
    quantize_dynamic(
        exported(model, {"ids": ids, "parts": parts}, output, 1, MAX_TOKENS),
        path,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )


def ship_ranking(path: Path) -> None:
    """Each query's best terms. ONNX Runtime multiplies twenty times as fast as JavaScript."""
    nodes = [
        helper.make_node("Gemm", ["queries", "terms"], ["all"], transB=1),
        helper.make_node("Cast", ["count"], ["k"], to=TensorProto.INT64),
        helper.make_node("TopK", ["all", "k"], ["odds", "wide"]),
        helper.make_node("Cast", ["wide"], ["best"], to=TensorProto.INT32),
    ]
    value = helper.make_tensor_value_info
    graph = helper.make_graph(
        nodes,
        "ranking",
        [
            value("queries", TensorProto.FLOAT, ["queries", "width"]),
            value("terms", TensorProto.FLOAT, ["terms", "width"]),
            value("count", TensorProto.INT32, [1]),
        ],
        [value("odds", TensorProto.FLOAT, ["queries", "k"]), value("best", TensorProto.INT32, ["queries", "k"])],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10), path)
