"""MediaPipe's hand and face models, each run on a region of our choosing. Nothing else imports MediaPipe.

The stock Hands graph searches the whole frame and hides the models' scores. Here each model sits in
a bare graph of its own: a square of pixels goes in, and its raw tensors come out.
"""

import struct
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import numpy as np

from vision.core.errors import VisionError
from vision.core.frame import Pixels
from vision.core.native_libraries import offer_runtime, why_unloadable
from vision.core.native_log import native_log_hidden
from vision.inference.regions import Floats, Region, turn_towards

PALM_SIDE_PX, QUICK_PALM_SIDE_PX = 192, 128
HAND_SIDE_PX = 224
# How MediaPipe grows a palm's box into the region of the whole hand.
PALM_TO_HAND_SCALE = 2.6
PALM_TO_HAND_SHIFT = 0.5
SAME_PALM = 0.5  # detections closer than this many palm widths are one palm
MAX_PALMS = 8  # in one region
FACE_SIDE_PX = 128
MIN_FACE_SCORE = 0.6
UNUSED_MODULES = ("matplotlib", "matplotlib.pyplot", "mediapipe.tasks", "mediapipe.tasks.python")
TFLITE_INT32, TFLITE_OUTPUTS_SLOT = 2, 8  # from its schema
# A run of each model on one core of an AMD EPYC.
PALM_MS, QUICK_PALM_MS, HAND_MS, QUICK_HAND_MS, FACE_MS = 15, 7, 11, 6, 2


@dataclass(frozen=True)
class Palm:
    score: float
    hand_region: Region


@dataclass(frozen=True)
class Skeleton:
    """The landmark model's answer. It draws a hand on anything: `presence` says if there is one."""

    joints_px: Floats  # (21, 3) in MediaPipe's order; depth is to the same scale
    world_m: Floats  # (21, 3) round the hand's centre
    presence: float
    embedding: Floats  # the model's last hidden layer


class Landmarker:
    """Builds its graphs once. Use it from one thread at a time."""

    def __init__(self) -> None:
        with native_log_hidden():
            self._palm = _Model(_palm_model(PALM_SIDE_PX), 2, PALM_SIDE_PX)
            self._quick_palm = _Model(_palm_model(QUICK_PALM_SIDE_PX), 2, QUICK_PALM_SIDE_PX)
            self._full = _Model(_hand_model("hand_landmark/hand_landmark_full"), 5, HAND_SIDE_PX)
            self._lite = _Model(_hand_model("hand_landmark/hand_landmark_lite"), 5, HAND_SIDE_PX)
        self.work_ms = 0  # so far, at nominal costs: a budget counted in these gives repeatable answers

    def palms(self, bgr: Pixels, region: Region, min_score: float, *, quick: bool = False) -> list[Palm]:
        """The palms in a region, likeliest first. `quick` takes half the time and misses small ones."""
        self.work_ms += QUICK_PALM_MS if quick else PALM_MS
        model, side_px = (self._quick_palm, QUICK_PALM_SIDE_PX) if quick else (self._palm, PALM_SIDE_PX)
        offsets, logits = model.run(region.cut(bgr, side_px, pad_black=True))
        scores = 1 / (1 + np.exp(-logits.clip(-30, 30)))
        likely = scores >= min_score
        # Each row: the box's centre, its size, then seven key points.
        rows = offsets.reshape(-1, 9, 2)[likely] / side_px
        sides = rows[:, 1].max(1) * region.side
        points = region.to_picture(rows[:, [0, 2, 4]] + _anchors(side_px)[likely, None])
        scores = np.where(sides > 0, scores[likely], 0)
        palms: list[Palm] = []
        while scores.any() and len(palms) < MAX_PALMS:
            best = scores.argmax()
            same = np.linalg.norm(points[:, 0] - points[best, 0], axis=1) < SAME_PALM * sides[best]
            centre, wrist, knuckle = np.average(points, 0, scores * same)
            side = float(np.average(sides, 0, scores * same))
            hand = Region(
                float(centre[0]), float(centre[1]), side * PALM_TO_HAND_SCALE, turn_towards(wrist, knuckle)
            )
            palms.append(Palm(float(scores[best]), hand.advanced(side * PALM_TO_HAND_SHIFT)))
            scores[same] = 0
        return palms

    def skeleton(self, bgr: Pixels, region: Region, *, quick: bool = False) -> Skeleton:
        """The hand that fills a region, fingers up. `quick` takes half the time and is rougher."""
        self.work_ms += QUICK_HAND_MS if quick else HAND_MS
        model = self._lite if quick else self._full
        joints, presence, _handedness, world, embedding = model.run(region.cut(bgr, HAND_SIDE_PX))
        joints = joints.reshape(21, 3) / HAND_SIDE_PX
        joints_px = np.column_stack([region.to_picture(joints[:, :2]), joints[:, 2] * region.side])
        return Skeleton(joints_px, world.reshape(21, 3), float(presence[0]), embedding)

    def face(self, bgr: Pixels, region: Region) -> Region | None:
        """The likeliest face in a region, from brow to chin. It is only placed, never recognised."""
        self.work_ms += FACE_MS
        offsets, logits = self._face.run(region.cut(bgr, FACE_SIDE_PX, pad_black=True))
        best = int(logits.argmax())
        if 1 / (1 + np.exp(-logits[best].clip(-30, 30))) < MIN_FACE_SCORE:
            return None
        centre, size = offsets.reshape(-1, 8, 2)[best, :2] / FACE_SIDE_PX
        x, y = region.to_picture(centre + _anchors(FACE_SIDE_PX)[best]).tolist()
        return Region(x, y, float(size.max()) * region.side)

    @cached_property
    def _face(self) -> "_Model":
        with native_log_hidden():
            tflite = _model_file("face_detection/face_detection_short_range")
            return _Model(tflite, 2, FACE_SIDE_PX, zero_centred=True)


@cache
def shared_landmarker() -> Landmarker:
    """The one landmarker that a process needs."""
    return Landmarker()


class _Model:
    def __init__(self, tflite: bytearray, outputs: int, side_px: int, *, zero_centred: bool = False) -> None:
        mediapipe = _mediapipe()
        self._graph = mediapipe.CalculatorGraph(graph_config=_graph_text(outputs, zero_centred))
        self._streams = [f"floats{n}" for n in range(outputs)]
        packets: dict[str, object] = {}

        def keep(stream: str, packet: object) -> None:
            packets[stream] = packet

        for stream in self._streams:
            self._graph.observe_output_stream(stream, keep)
        self._packets = packets
        self._graph.start_run({"tflite": mediapipe.packet_creator.create_string(bytes(tflite))})
        self._runs = 0
        self.run(np.zeros((side_px, side_px, 3), np.uint8))  # the first run is slow, and logs

    def run(self, rgb: Pixels) -> list[Floats]:
        mediapipe = _mediapipe()
        self._runs += 1
        image = mediapipe.packet_creator.create_image_frame(rgb, image_format=mediapipe.ImageFormat.SRGB)
        self._graph.add_packet_to_input_stream("image", image.at(self._runs))
        self._graph.wait_until_idle()
        floats = mediapipe.packet_getter.get_float_list
        return [np.fromiter(floats(self._packets[stream]), np.float32) for stream in self._streams]


def _graph_text(outputs: int, zero_centred: bool) -> str:
    numbers = range(outputs)
    return f"""
        input_stream: "image"  input_side_packet: "tflite"
        executor {{ type: "ApplicationThreadExecutor" }}
        node {{ calculator: "TfLiteModelCalculator"
            input_side_packet: "MODEL_BLOB:tflite"  output_side_packet: "MODEL:model" }}
        node {{ calculator: "TensorConverterCalculator"
            input_stream: "IMAGE:image"  output_stream: "TENSORS:input"
            options {{ [mediapipe.TensorConverterCalculatorOptions.ext] {{
                zero_center: {str(zero_centred).lower()} }} }} }}
        node {{ calculator: "InferenceCalculator"
            input_side_packet: "MODEL:model"  input_stream: "TENSORS:input"  output_stream: "TENSORS:output"
            options {{ [mediapipe.InferenceCalculatorOptions.ext] {{
                delegate {{ xnnpack {{ num_threads: 1 }} }} }} }} }}
        node {{ calculator: "SplitTensorVectorCalculator"  input_stream: "output"
            {" ".join(f'output_stream: "tensor{n}"' for n in numbers)}
            options {{ [mediapipe.SplitVectorCalculatorOptions.ext] {{
                {" ".join(f"ranges {{ begin: {n} end: {n + 1} }}" for n in numbers)} }} }} }}
    """ + "".join(
        f"""node {{ calculator: "TensorsToFloatsCalculator"
            input_stream: "TENSORS:tensor{n}"  output_stream: "FLOATS:floats{n}" }}"""
        for n in numbers
    )


@cache
def _mediapipe() -> ModuleType:
    """Imported without Matplotlib and its own Tasks API, which would be most of the wait."""
    offer_runtime()
    unused = [name for name in UNUSED_MODULES if name not in sys.modules]
    sys.modules.update({name: ModuleType(name) for name in unused})
    try:
        import mediapipe
    finally:
        for name in unused:
            del sys.modules[name]
    return cast(ModuleType, mediapipe)


def _model_file(name: str) -> bytearray:
    """Python reads the file, because MediaPipe's own loader fails on a non-ASCII path in Windows."""
    try:
        folder = Path(str(_mediapipe().__file__)).parent / "modules"
        return bytearray((folder / f"{name}.tflite").read_bytes())
    except (ImportError, OSError) as error:
        raise VisionError(why_unloadable(error)) from error


def _opened(tflite: bytearray) -> tuple[Any, list[Any]]:
    """A model and its tensors. Their arrays are views, so writing to one changes `tflite`."""
    from mediapipe.tasks.metadata.schema_py_generated import Model

    model = Model.GetRootAsModel(tflite, 0)
    network = model.Subgraphs(0)
    return model, [network.Tensors(n) for n in range(network.TensorsLength())]


def _hand_model(name: str) -> bytearray:
    """The landmark model, with its last hidden layer added as a fifth output."""
    tflite = _model_file(name)
    model, tensors = _opened(tflite)
    network = model.Subgraphs(0)
    hidden = [tensor.Name() for tensor in tensors].index(b"model_1/model/global_average_pooling2d/Mean")
    # The longer list goes at the end of the file, since repacking all of it would slow every start.
    field = network._tab.Pos + network._tab.Offset(TFLITE_OUTPUTS_SLOT)
    outputs = struct.pack("<6i", 5, *network.OutputsAsNumpy(), hidden)
    padding = bytes(-len(tflite) % 4)
    struct.pack_into("<I", tflite, field, len(tflite) + len(padding) - field)
    return tflite + padding + outputs


def _palm_model(side_px: int) -> bytearray:
    """The palm model is all convolutions. Only its input and its two enlargements state a size."""
    tflite = _model_file("palm_detection/palm_detection_full")
    model, tensors = _opened(tflite)
    tensors[model.Subgraphs(0).Inputs(0)].ShapeAsNumpy()[1:3] = side_px
    for tensor in tensors:
        if tensor.ShapeLength() == 1 and tensor.Shape(0) == 2 and tensor.Type() == TFLITE_INT32:
            size = model.Buffers(tensor.Buffer()).DataAsNumpy().view(np.int32)
            size[:] = size * side_px // PALM_SIDE_PX
    return tflite


@cache
def _anchors(side_px: int) -> Floats:
    """(answers, 2): the point from 0 to 1 that each answer of the palm or face model is measured from."""
    layers = []
    for cells, per_cell in ((side_px // 8, 2), (side_px // 16, 6)):
        y, x = (np.mgrid[:cells, :cells] + 0.5) / cells
        layers.append(np.column_stack([x.ravel(), y.ravel()]).repeat(per_cell, axis=0))
    return np.vstack(layers).astype(np.float32)
