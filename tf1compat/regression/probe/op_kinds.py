"""What an op is to the recorder, by its type."""

import re

MYPY = False
if MYPY:
    from typing import Any, Callable  # noqa: F401


def _types(pattern):
    # type: (str) -> Callable[[Any], bool]
    compiled = re.compile(r"(%s)(V\d)?$" % pattern.replace(" ", "|"))
    return lambda op: compiled.match(op.type) is not None


is_variable = _types("Variable VarHandleOp AutoReloadVariable")
is_assignment = _types("Assign AssignVariableOp")
is_optimizer = _types(r"(Resource)?(Sparse)?Apply\w+")
is_update = _types(r"Assign\w* (Resource)?(Scatter(?!Nd$|NdNonAliasing)\w+|StridedSliceAssign|CountUpTo)")
is_function_call = _types("StatefulPartitionedCall While If Case")
is_epoch_counter = _types("(Resource)?CountUpTo")
is_random = _types(
    r"Random(Uniform|UniformInt|StandardNormal|Gamma|Poisson|Shuffle|Crop) (Parameterized)?TruncatedNormal "
    r"Multinomial \w+CandidateSampler SampleDistortedBoundingBox"
)
is_dequeue = _types(
    r"QueueDequeue(Many|UpTo)? IteratorGetNext(Sync)? MultiDeviceIteratorGetNextFromShard ReaderRead(UpTo)? "
    r"(Ordered)?(Map)?Unstage(NoKey)? BarrierTakeMany RecordInput FunctionBufferingResourceGetNext"
)
is_python = _types("PyFunc")
is_enqueue = _types("QueueEnqueue(Many)? QueueClose (Ordered)?(Map)?Stage BarrierInsertMany")
is_container = _types(r"(FIFO|PaddingFIFO|RandomShuffle|Priority)Queue (OneShot|MultiDevice)?Iterator Barrier")
fills_container = _types("QueueEnqueue(Many)? BarrierInsertMany MakeIterator MultiDeviceIteratorInit")
is_save = _types("Save(Slices)?")
is_restore = _types("Restore(Slice)?")
is_queue_size = _types("QueueSize QueueIsClosed")
is_checkpoint_io = _types("Save(Slices)? Restore(Slice)? MergeV2Checkpoints")
is_other_initializer = _types(
    r"InitializeTable\w* LookupTableImport MakeIterator MultiDeviceIteratorInit CreateSummaryFileWriter"
)
is_summary = _types(r"(Scalar|Histogram|Image|Audio|Tensor|Merge)Summary")
# Strings that name an object inside one process.
makes_handle = _types(r"\w*IteratorToStringHandle GetSessionHandle")
takes_handle = _types(r"\w*IteratorFromStringHandle (Get|Delete)SessionTensor")
# Their output may share its input's memory.
is_view = _types("(Ref)?Identity Reshape Squeeze ExpandDims StopGradient (Ref)?Switch Snapshot")
# Nothing that they give is a result: handles, flow tokens, and what depends on the timing of threads.
is_plumbing = _types(
    r"(Ref)?(Switch|Enter|NextIteration) LoopCond TensorArray(?!Read|Gather|Pack|Concat)\w* Stack(Push|Pop|Close)? "
    r"ReadVariableOp Placeholder QueueSize Timestamp"
)
takes_only_shape = _types("Shape ShapeN Size Rank ZerosLike OnesLike")
is_switch = _types("(Ref)?Switch")
is_merge = _types("(Ref)?Merge")
is_enter = _types("(Ref)?Enter")
is_exit = _types("(Ref)?Exit")
is_back_edge = _types("(Ref)?NextIteration")


def is_reference(tensor):
    # type: (Any) -> bool
    return tensor.dtype.name.endswith("_ref") or tensor.dtype.name == "resource"


def has_value(tensor):
    # type: (Any) -> bool
    return tensor.dtype.base_dtype.name not in ("resource", "variant")


def input_role(op):
    # type: (Any) -> str | None
    """The role of an op whose outputs come from outside the step's own arithmetic."""
    if is_random(op):
        return "random"
    return "batch" if is_dequeue(op) or (is_python(op) and not len(op.inputs)) else None


def meaningful_outputs(op):
    # type: (Any) -> list[Any]
    """Leaves out scratch space, whose contents are the kernel's own business."""
    if op.type.startswith("FusedBatchNorm"):
        return list(op.outputs[: 3 if op.get_attr("is_training") or "Grad" in op.type else 1])
    return list(op.outputs[:1] if is_merge(op) else op.outputs)


def is_stable(tensor):
    # type: (Any) -> bool
    """A view of a variable would show whichever of its updates came first."""
    if not has_value(tensor):
        return False
    while is_view(tensor.op):
        tensor = tensor.op.inputs[0]
    return not (is_reference(tensor) or tensor.op.type == "ReadVariableOp")


def gives_summary(tensor):
    # type: (Any) -> bool
    while tensor.op.type == "Identity" or is_merge(tensor.op):
        tensor = tensor.op.inputs[-1]
    return is_summary(tensor.op) and tensor.dtype.name == "string"


def is_stateful(op):
    # type: (Any) -> bool
    return op.op_def.is_stateful if op.op_def else op.type != "Const"  # Early releases gave constants none.
