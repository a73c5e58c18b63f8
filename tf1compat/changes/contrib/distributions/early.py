"""The distributions of 0.12: today's, under the names that their parameters and methods had."""

from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import lookup, patch
from tf1compat.backend.active import before
from tf1compat.changes.contrib.distributions import discrete, functions, mixtures, scalars, vectors
from tf1compat.changes.contrib.distributions.base import stock
from tf1compat.changes.registry import change, provides

_SHAPE_AND_RATE = {"alpha": "concentration", "beta": "rate"}
_NORMAL, _CHANCE = {"mu": "loc", "sigma": "scale"}, {"p": "probs", "n": "total_count"}
_BETA = {"a": "concentration1", "b": "concentration0"}


def _inner(path: str) -> Any:
    return lookup.current(f"python.ops.distributions.{path}")


CLASSES: dict[str, tuple[Any, dict[str, str]]] = {
    "Bernoulli": (stock.Bernoulli, _CHANCE),
    "BernoulliWithSigmoidP": (discrete.BernoulliWithSigmoidProbs, {"p": "logits"}),
    "Beta": (stock.Beta, _BETA),
    "BetaWithSoftplusAB": (_inner("beta.BetaWithSoftplusConcentration"), _BETA),
    "Binomial": (discrete.Binomial, _CHANCE),
    "Categorical": (stock.Categorical, _CHANCE),
    "Chi2": (scalars.Chi2, {}),
    "Chi2WithAbsDf": (scalars.Chi2WithAbsDf, {}),
    "Dirichlet": (stock.Dirichlet, {"alpha": "concentration"}),
    "DirichletMultinomial": (stock.DirichletMultinomial, {"n": "total_count", "alpha": "concentration"}),
    "Exponential": (stock.Exponential, {"lam": "rate"}),
    "ExponentialWithSoftplusLam": (_inner("exponential.ExponentialWithSoftplusRate"), {"lam": "rate"}),
    "Gamma": (stock.Gamma, _SHAPE_AND_RATE),
    "GammaWithSoftplusAlphaBeta": (_inner("gamma.GammaWithSoftplusConcentrationRate"), _SHAPE_AND_RATE),
    "InverseGamma": (scalars.InverseGamma, _SHAPE_AND_RATE),
    "InverseGammaWithSoftplusAlphaBeta": (scalars.InverseGammaWithSoftplusConcentrationRate, _SHAPE_AND_RATE),
    "Laplace": (stock.Laplace, {}),
    "LaplaceWithSoftplusScale": (_inner("laplace.LaplaceWithSoftplusScale"), {}),
    "Mixture": (mixtures.Mixture, {}),
    "Multinomial": (stock.Multinomial, _CHANCE),
    "MultivariateNormalCholesky": (vectors.MultivariateNormalTriL, {"mu": "loc", "chol": "scale_tril"}),
    "MultivariateNormalDiag": (vectors.MultivariateNormalDiag, {"mu": "loc", "diag_stdev": "scale_diag"}),
    "MultivariateNormalDiagPlusVDVT": (
        vectors.MultivariateNormalDiagPlusLowRank,
        {"mu": "loc", "diag_large": "scale_diag", "v": "scale_perturb_factor", "diag_small": "scale_perturb_diag"},
    ),
    "MultivariateNormalDiagWithSoftplusStDev": (
        vectors.MultivariateNormalDiagWithSoftplusScale,
        {"mu": "loc", "diag_stdev": "scale_diag"},
    ),
    "MultivariateNormalFull": (vectors.MultivariateNormalFullCovariance, {"mu": "loc", "sigma": "covariance_matrix"}),
    "Normal": (stock.Normal, _NORMAL),
    "NormalWithSoftplusSigma": (_inner("normal.NormalWithSoftplusScale"), _NORMAL),
    "Poisson": (discrete.Poisson, {"lam": "rate"}),
    "QuantizedDistribution": (mixtures.QuantizedDistribution, {"lower_cutoff": "low", "upper_cutoff": "high"}),
    "StudentT": (stock.StudentT, _NORMAL),
    "StudentTWithAbsDfSoftplusSigma": (_inner("student_t.StudentTWithAbsDfSoftplusScale"), _NORMAL),
    "TransformedDistribution": (mixtures.TransformedDistribution, {}),
    "Uniform": (stock.Uniform, {"a": "low", "b": "high"}),
    "WishartCholesky": (vectors.WishartCholesky, {}),
    "WishartFull": (vectors.WishartFull, {}),
}


@change(before="1.1")
def _restore_members() -> None:
    base = stock.Distribution
    members = {
        **dict.fromkeys(["pdf", "pmf"], base.prob),
        **dict.fromkeys(["log_pdf", "log_pmf"], base.log_prob),
        "std": base.stddev,
        "sample_n": lambda self, n, seed=None, name="sample_n": self.sample([n], seed, name),
        "get_batch_shape": base.batch_shape.fget,
        "get_event_shape": base.event_shape.fget,
    }
    for name, member in members.items():
        patch.assign(base, name, member)
    # These were methods that gave tensors.
    patch.assign(tf.TensorShape, "__call__", lambda shape, name=None: tf.constant(shape.as_list(), tf.int32, name=name))
    vectors.MultivariateNormal.sigma = property(lambda self: self.covariance())
    for owner, renamed in CLASSES.values():
        for old, new in renamed.items():
            if not hasattr(owner, old):
                patch.assign(owner, old, property(lambda self, new=new: getattr(self, new)))  # type: ignore[misc]


if before("1.1"):
    for _name, (_class, _renamed) in CLASSES.items():
        provides(f"contrib.distributions.{_name}", renamed=_renamed)(_class)
    for _kind in "posterior", "predictive":
        _function = getattr(functions, f"normal_conjugates_known_scale_{_kind}")
        provides(f"contrib.distributions.normal_conjugates_known_sigma_{_kind}", renamed={"sigma": "scale"})(_function)
    provides("contrib.distributions.RegisterKL")(stock.RegisterKL)

    @provides("contrib.distributions.kl")
    def kl(dist_a: Any, dist_b: Any, allow_nan: bool = False, name: Any = None) -> Any:
        return stock.kl_divergence(dist_a, dist_b, allow_nan, name)


provides("contrib.distributions.kl", since="1.1", renamed={"dist_a": "distribution_a", "dist_b": "distribution_b"})(
    stock.kl_divergence
)
