"""slim's datasets, decoders, readers and queues."""

from typing import Any

from tf1compat.backend.active import before
from tf1compat.changes.contrib.framework.library import adapts, lend, namespace

_PARTS = "data_decoder data_provider dataset dataset_data_provider parallel_reader prefetch_queue tfexample_decoder"
for _part in _PARTS.split():
    lend(f"slim.{_part}", f"data.{_part}")


def _allow_unwritten_methods(*classes: Any) -> None:
    """Before 1.13 the classes named their metaclass in Python 2's way, which Python 3 ignores."""
    if before("1.5"):
        for abstract in classes:
            for name in abstract.__abstractmethods__:
                getattr(abstract, name).__isabstractmethod__ = False
            abstract.__abstractmethods__ = frozenset()


adapts("data.data_decoder")(lambda module: _allow_unwritten_methods(module.DataDecoder))
adapts("data.tfexample_decoder")(lambda module: _allow_unwritten_methods(module.ItemHandler))


@adapts("data.parallel_reader")
def _adapt_reader(reader: Any) -> None:
    if before("1.0"):
        produce = reader.tf_input.string_input_producer

        def unseeded(files: Any, seed: Any = None, name: Any = None, **options: Any) -> Any:
            """The seed reached only the queue of records."""
            return produce(files, **options)

        reader.tf_input = namespace(reader.tf_input, string_input_producer=unseeded)


@adapts("data.dataset_data_provider")
def _adapt_provider(module: Any) -> None:
    if before("1.0"):
        create = module.DatasetDataProvider.__init__

        def without_record_key(self: Any, dataset: Any, **options: Any) -> None:
            create(self, dataset, record_key=None, **options)
            del self._items_to_tensors[None]

        module.DatasetDataProvider.__init__ = without_record_key
