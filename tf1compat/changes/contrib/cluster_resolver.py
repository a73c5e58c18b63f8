"""tf.contrib.cluster_resolver. Nothing here asks a cloud service for anything."""

from typing import Any

from tf1compat.backend.estimator_package import refuse_tpu
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_resolvers = tf.distribute.cluster_resolver
provides("contrib.cluster_resolver.ClusterResolver", before="1.5")(_resolvers.ClusterResolver)
provides("contrib.cluster_resolver.SimpleClusterResolver", before="1.5")(_resolvers.SimpleClusterResolver)
provides("contrib.cluster_resolver.UnionClusterResolver", before="1.5")(_resolvers.UnionResolver)


@provides(
    "distribute.cluster_resolver.TPUClusterResolver",
    "contrib.cluster_resolver.TPUClusterResolver",
    "cluster_resolver.TPUClusterResolver",
)
class TPUClusterResolver(_resolvers.ClusterResolver):  # type: ignore[name-defined]
    """Programs that run with or without a TPU give the name "" or "local" for none."""

    def __init__(
        self,
        tpu: Any = None,
        zone: str | None = None,
        project: str | None = None,
        job_name: str = "worker",
        coordinator_name: str | None = None,
        coordinator_address: str | None = None,
        credentials: Any = "default",
        service: Any = None,
        discovery_url: str | None = None,
    ) -> None:
        tpu = tpu[0] if isinstance(tpu, list) and len(tpu) == 1 else tpu
        if tpu not in ("", "local", b"", b"local"):
            refuse_tpu(f"TPUClusterResolver({tpu!r})")
        self._master, self.task_type, self.task_id = tf.compat.as_str(tpu), job_name, 0

    def cluster_spec(self) -> None:
        return None

    def master(self, task_type: str | None = None, task_id: int | None = None, rpc_layer: str | None = None) -> str:
        return self._master

    def get_master(self) -> str:
        return self.master()
