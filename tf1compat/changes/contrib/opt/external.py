"""Lets an optimizer outside TensorFlow, such as SciPy's L-BFGS, minimize a loss over one flat vector."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

member = provides("contrib.opt.{}")


def _flat(tensors: list[Any]) -> Any:
    return tf.concat([tf.reshape(tensor, [-1]) for tensor in tensors], 0)


@member
class ExternalOptimizerInterface:
    def __init__(
        self,
        loss: Any,
        var_list: Any = None,
        equalities: Any = None,
        inequalities: Any = None,
        var_to_bounds: Any = None,
        **optimizer_kwargs: Any,
    ) -> None:
        self._loss, self._equalities, self._inequalities = loss, equalities or [], inequalities or []
        self._vars = tf.trainable_variables() if var_list is None else list(var_list)
        self.optimizer_kwargs, self._packed_bounds = optimizer_kwargs, None
        self._shapes = [variable.shape.as_list() for variable in self._vars]
        if var_to_bounds is not None:
            bounds = [var_to_bounds.get(variable, (-np.inf, np.inf)) for variable in self._vars]
            sides = [
                [x for pair, shape in zip(bounds, self._shapes) for x in np.broadcast_to(pair[side], shape).flat]
                for side in (0, 1)
            ]
            self._packed_bounds = list(zip(*sides))
        self._update_placeholders = [tf.placeholder(variable.dtype.base_dtype) for variable in self._vars]
        self._var_updates = [variable.assign(value) for variable, value in zip(self._vars, self._update_placeholders)]
        self._packed_var = _flat(self._vars)
        self._gradients = [self._flat_gradient(tensor) for tensor in (loss, *self._equalities, *self._inequalities)]

    def _flat_gradient(self, tensor: Any) -> Any:
        found = tf.gradients(tensor, self._vars)
        return _flat([tf.zeros_like(variable) if one is None else one for variable, one in zip(self._vars, found)])

    def _unpacked(self, vector: Any) -> list[Any]:
        parts = np.split(vector, np.cumsum([np.prod(shape, dtype=int) for shape in self._shapes])[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, self._shapes)]

    def minimize(
        self,
        session: Any = None,
        feed_dict: Any = None,
        fetches: Any = None,
        step_callback: Any = None,
        loss_callback: Any = None,
        **run_kwargs: Any,
    ) -> None:
        session, extra = session or tf.get_default_session(), list(fetches or ())

        def evaluator(*tensors: Any, callback: Any = None) -> Callable[[Any], Any]:
            def evaluate(vector: Any) -> Any:
                values = session.run(
                    [*tensors, *extra], {**dict(zip(self._vars, self._unpacked(vector))), **(feed_dict or {})}
                )
                if callable(callback):
                    callback(*values[len(tensors) :])
                return values[: len(tensors)]

            return evaluate

        constraints, split = [*self._equalities, *self._inequalities], len(self._equalities)
        functions, gradients = [evaluator(one) for one in constraints], [evaluator(one) for one in self._gradients[1:]]
        best = self._minimize(
            initial_val=session.run(self._packed_var),
            loss_grad_func=evaluator(self._loss, self._gradients[0], callback=loss_callback),
            equality_funcs=functions[:split],
            equality_grad_funcs=gradients[:split],
            inequality_funcs=functions[split:],
            inequality_grad_funcs=gradients[split:],
            packed_bounds=self._packed_bounds,
            step_callback=step_callback or (lambda vector: None),
            optimizer_kwargs=self.optimizer_kwargs,
        )
        session.run(self._var_updates, dict(zip(self._update_placeholders, self._unpacked(best))), **run_kwargs)

    def _minimize(self, **problem: Any) -> Any:
        raise NotImplementedError(
            "To use ExternalOptimizerInterface, subclass from it and implement the _minimize() method."
        )


@member
class ScipyOptimizerInterface(ExternalOptimizerInterface):
    _DEFAULT_METHOD = "L-BFGS-B"

    def _minimize(self, **problem: Any) -> Any:
        import scipy.optimize

        def loss_and_gradient(vector: Any) -> tuple[float, Any]:
            loss, gradient = problem["loss_grad_func"](vector)
            return np.asarray(loss, np.float64).item(), gradient.astype(np.float64)

        constraints = [
            {
                "type": kind,
                "fun": lambda x, f=function: np.ravel(f(x)).astype(float),
                "jac": lambda x, g=gradient: np.array(g(x), float),
            }
            for kind, name in (("eq", "equality"), ("ineq", "inequality"))
            for function, gradient in zip(problem[f"{name}_funcs"], problem[f"{name}_grad_funcs"])
        ]
        own = {
            "jac": True,
            "callback": lambda x: problem["step_callback"](x),
            "constraints": constraints,
            "bounds": problem["packed_bounds"],
        }
        for key in own.keys() & problem["optimizer_kwargs"].keys():
            raise ValueError(f"Optimizer keyword arg {key!r} is set automatically and cannot be injected manually")
        options = {"method": self._DEFAULT_METHOD, **own, **problem["optimizer_kwargs"]}
        result = scipy.optimize.minimize(loss_and_gradient, problem["initial_val"].astype(np.float64), **options)
        tf.logging.info(
            "Optimization terminated with:\n  Message: %s\n  Objective function value: %f", result.message, result.fun
        )
        return result.x
