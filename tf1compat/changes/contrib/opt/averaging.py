"""Optimizers whose workers train copies of their own, and meet at shared centre variables every few steps."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.contrib.opt.external import member
from tf1compat.seeds.counter import doubt

_LOCAL, _GLOBAL = tf.GraphKeys.LOCAL_VARIABLES, tf.GraphKeys.GLOBAL_VARIABLES


def _assign_each(targets: Any, sources: Any) -> tf.Operation:
    return tf.group(*(tf.assign(target, source.read_value()) for target, source in zip(targets, sources)))


def _in_order(*builders: Callable[[], Any]) -> tf.Operation:
    done = tf.no_op()
    for build in builders:
        with tf.control_dependencies([done]):
            done = tf.group(build())
    return done


class _Getter:
    """Makes each trainable variable the worker's own, with a centre and perhaps one more local companion."""

    _companion_scope = ""

    def __init__(self, worker_device: Any) -> None:
        self._worker_device = worker_device
        self.centres: dict[Any, Any] = {}
        self.companions: dict[Any, Any] = {}

    def __call__(self, getter: Any, name: str, trainable: bool, collections: Any, **options: Any) -> Any:
        if not trainable:
            with tf.device(self._worker_device if _LOCAL in (collections or ()) else ""):
                return getter(name, trainable=trainable, collections=collections, **options)
        if options.get("partitioner"):
            raise NotImplementedError(f"{type(self).__name__} with partitioned variables is not provided")
        with tf.device(self._worker_device):
            own = getter(name, trainable=True, collections=[_LOCAL], **options)
        if own not in self.centres:
            self.centres[own] = self._centre(getter, f"global_center_variable/{name}", own, options)
            if self._companion_scope:
                options |= {"trainable": False, "collections": [_LOCAL]}
                with tf.device(self._worker_device):
                    self.companions[own] = getter(f"{self._companion_scope}/{name}", **options)
        return own

    def _centre(self, getter: Any, name: str, own: Any, options: dict[str, Any]) -> Any:
        return getter(name, trainable=False, collections=[_GLOBAL], **options)


@member
class ElasticAverageCustomGetter(_Getter):
    _companion_scope = "local_center_variable"


@member
class AGNCustomGetter(_Getter):
    _companion_scope = "grad_variable"


@member
class ModelAverageCustomGetter(_Getter):
    def _centre(self, getter: Any, name: str, own: Any, options: dict[str, Any]) -> Any:
        return tf.Variable(own.initialized_value(), trainable=False, collections=[_GLOBAL], name=name)


class _StartFromCentre(tf.train.SessionRunHook):
    def __init__(self, build: Callable[[], Any]) -> None:
        self._build = build

    def begin(self) -> None:
        self._start = self._build()

    def after_create_session(self, session: Any, coord: Any) -> None:
        session.run(self._start)


class _Periodic(tf.train.Optimizer):
    def __init__(self, opt: Any, num_worker: int, getter: _Getter, period: int, use_locking: bool, name: str) -> None:
        super().__init__(use_locking, name)
        doubt(f"tf.contrib.opt.{type(self).__name__}")
        self._opt, self._workers, self._getter, self._period = opt, num_worker, getter, period
        self._local_step = tf.get_variable("local_step", initializer=0, trainable=False, collections=[_LOCAL])

    def compute_gradients(self, *arguments: Any, **options: Any) -> Any:
        return self._opt.compute_gradients(*arguments, **options)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Any = None) -> Any:
        pairs = [(gradient, variable) for gradient, variable in grads_and_vars if gradient is not None]
        alone = self._step_alone(pairs)
        with tf.name_scope(name, self.get_name()):
            with tf.control_dependencies([alone]):
                steps = tf.assign_add(self._local_step, 1)
            variables = [variable for _, variable in pairs]
            centres = [self._getter.centres[variable] for variable in variables]
            return tf.cond(
                tf.equal(steps % self._period, 0), lambda: self._meet(variables, centres, global_step), tf.no_op
            )

    def _step_alone(self, pairs: list[Any]) -> Any:
        return self._opt.apply_gradients(pairs)

    def _meet(self, variables: list[Any], centres: list[Any], global_step: Any) -> Any:
        raise NotImplementedError

    def get_init_op(self, task_index: int = 0) -> Any:
        return _assign_each(self._getter.centres, self._getter.centres.values())

    def make_session_run_hook(self, is_chief: Any = None, task_index: int = 0) -> Any:
        return _StartFromCentre(self.get_init_op)


def _with_local_slots(opt: Any, pairs: list[Any]) -> Any:
    shared = tf.get_collection_ref(_GLOBAL)
    known = len(shared)
    step = opt.apply_gradients(pairs)
    tf.get_collection_ref(_LOCAL).extend(shared[known:])
    del shared[known:]
    return step


def _count(global_step: Any) -> Any:
    return tf.no_op() if global_step is None else tf.assign_add(global_step, 1)


@member
class ElasticAverageOptimizer(_Periodic):
    BETA = 0.9

    def __init__(
        self,
        opt: Any,
        num_worker: int,
        ea_custom_getter: Any,
        communication_period: int = 10,
        moving_rate: Any = None,
        rho: Any = None,
        use_locking: bool = True,
        synchronous: bool = False,
        name: str = "ElasticAverageOptimizer",
    ) -> None:
        if synchronous:
            raise NotImplementedError("ElasticAverageOptimizer(synchronous=True) is not provided")
        super().__init__(opt, num_worker, ea_custom_getter, communication_period, use_locking, name)
        self._rate = self.BETA / communication_period / num_worker if moving_rate is None else moving_rate
        self._rho = self._rate / opt._learning_rate if rho is None else rho

    def compute_gradients(self, loss: Any, var_list: Any = None, **options: Any) -> Any:
        var_list = var_list or tf.trainable_variables()
        distance = tf.add_n([tf.nn.l2_loss(variable - self._getter.companions[variable]) for variable in var_list])
        return self._opt.compute_gradients(loss + self._rho * distance, var_list, **options)

    def _step_alone(self, pairs: list[Any]) -> Any:
        return _with_local_slots(self._opt, pairs)

    def _meet(self, variables: list[Any], centres: list[Any], global_step: Any) -> Any:
        moves = []
        for variable, centre in zip(variables, centres):
            pull = self._rate * (variable.read_value() - self._getter.companions[variable].assign(centre.read_value()))
            moves += [variable.assign_sub(pull), centre.assign_add(pull)]
        return _in_order(lambda: moves, lambda: _count(global_step))

    def get_init_op(self, task_index: int = 0) -> Any:
        return tf.group(
            super().get_init_op(), _assign_each(self._getter.companions.values(), self._getter.centres.values())
        )

    def swapping_saver(self, var_list: Any = None, name: str = "swapping_saver", **options: Any) -> Any:
        """Saves the centres under the names of the model's variables."""
        centres = self._getter.centres
        variables = tf.trainable_variables() + tf.global_variables() if var_list is None else var_list
        named = variables if isinstance(variables, dict) else {one.op.name: one for one in variables}
        saved = {key: centres.get(one, one) for key, one in named.items() if one not in set(centres.values())}
        return tf.train.Saver(saved, name=name, **options)


@member
class AGNOptimizer(_Periodic):
    """The optimizer moves a worker's copy by each gradient, and the centre by their mean over the period."""

    def __init__(
        self,
        optimizer: Any,
        num_worker: int,
        custom_getter: Any,
        communication_period: int = 10,
        use_locking: bool = True,
        name: str = "AGNOptimizer",
    ) -> None:
        super().__init__(optimizer, num_worker, custom_getter, communication_period, use_locking, name)

    def _step_alone(self, pairs: list[Any]) -> Any:
        sums = [self._getter.companions[variable].assign_add(gradient) for gradient, variable in pairs]
        with tf.control_dependencies(sums):
            return _with_local_slots(self._opt, pairs)

    def _meet(self, variables: list[Any], centres: list[Any], global_step: Any) -> Any:
        sums = [self._getter.companions[variable] for variable in variables]
        return _in_order(
            lambda: self._opt.apply_gradients(zip([one.read_value() / self._period for one in sums], centres)),
            lambda: _assign_each(variables, centres),
            lambda: [one.assign(tf.zeros_like(one)) for one in sums],
            lambda: _count(global_step),
        )

    def get_init_op(self, task_index: int = 0) -> Any:
        emptied = [one.assign(tf.zeros_like(one)) for one in self._getter.companions.values()]
        return tf.group(super().get_init_op(), *emptied)


@member
class ModelAverageOptimizer(_Periodic):
    def __init__(
        self,
        opt: Any,
        num_worker: int,
        is_chief: bool,
        ma_custom_getter: Any,
        interval_steps: int = 100,
        use_locking: bool = True,
        name: str = "ModelAverageOptimizer",
    ) -> None:
        super().__init__(opt, num_worker, ma_custom_getter, interval_steps, use_locking, name)
        self._is_chief = is_chief

    def _meet(self, variables: list[Any], centres: list[Any], global_step: Any) -> Any:
        """Each worker hands in its copy, and waits for the token that the chief sends once it has the mean."""
        if global_step is None:
            raise ValueError("Global step is required")
        queues = [self._queue(centre, centre.dtype.base_dtype, centre.shape, "copies") for centre in centres]
        tokens = self._queue(global_step, tf.bool, [], "tokens")
        steps: list[Any] = [lambda: [queue.enqueue(one.read_value()) for queue, one in zip(queues, variables)]]
        if self._is_chief:
            steps += [
                lambda: [
                    centre.assign(tf.reduce_mean(queue.dequeue_many(self._workers), 0))
                    for centre, queue in zip(centres, queues)
                ],
                lambda: _count(global_step),
                lambda: tokens.enqueue_many([[False] * self._workers]),
            ]
        return _in_order(*steps, tokens.dequeue, lambda: _assign_each(variables, centres))

    @staticmethod
    def _queue(beside: Any, dtype: Any, shape: Any, name: str) -> Any:
        with tf.init_scope(), tf.device(beside.device):
            return tf.FIFOQueue(-1, [dtype], [shape], shared_name=f"{beside.op.name}/{name}")
