"""tf.contrib.distributions."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats
from tensorflow.contrib import distributions as ds


def sizes(*shape):
    return floats(*shape, low=0.5, high=0.9)


def told(distribution, x, facts="mean variance entropy"):
    return [distribution.log_prob(x)] + [getattr(distribution, fact)() for fact in facts.split()]


def mapped(bijector, rank=0):
    x = sizes(2, 3)
    y = bijector.forward(x)
    return y, bijector.inverse(y * 0.9), bijector.inverse_log_det_jacobian(y * 0.9, rank) + tf.zeros([2, 3][: 2 - rank])


def both_ways(bijector, x, rank):
    y = bijector.forward(x)
    return y, bijector.inverse(y * 0.9), bijector.forward_log_det_jacobian(x, rank) + tf.zeros([2])


def definite():
    return fed([[2.0, 0.5], [0.5, 1.0]])


calls(
    """
told(ds.<Normal|Laplace|Gamma|Beta|LaplaceWithSoftplusScale>(sizes(2), sizes(2)), sizes(2))
told(ds.InverseGamma(sizes(2) + 2, sizes(2)), sizes(2))
told(ds.<Chi2|Exponential>(sizes(2)), sizes(2))
told(ds.Poisson(sizes(2)), fed([0.0, 2.0]), "mean variance")
told(ds.Binomial(fed(4.0), floats(2)), fed([1.0, 3.0]), "mean variance mode")
told(ds.MultivariateNormalDiag(floats(2, 3), sizes(2, 3)), floats(2, 3), "mean entropy")
told(ds.<WishartFull|WishartCholesky>(3.0, definite()), definite() * 2, "mean")
told(ds.Mixture(ds.Categorical(floats(2)), [ds.Normal(floats(), sizes()), ds.Normal(floats(), sizes())]), floats(), "mean")
ds.QuantizedDistribution(ds.Normal(floats(), sizes()), -1.0, 1.0).prob(fed([-1.0, 0.0, 1.0]))
ds.Normal(floats(2), sizes(2)).sample([3], seed=1)
""",
    unchecked="names ops shapes gradients",
)
calls(
    """
told(ds.MultivariateNormal<Cholesky|Full>(floats(2), definite()), floats(2), "mean entropy")
ds.kl(ds.Normal(floats(2), sizes(2)), ds.Normal(floats(2), sizes(2)))
""",
    releases="0.12",
    unchecked="names ops shapes",
)
calls(
    """
told(ds.<Logistic|Cauchy|NormalWithSoftplusScale>(floats(2), sizes(2)), floats(2), "entropy mode")
told(ds.Kumaraswamy(sizes(2), sizes(2)), sizes(2), "mean variance")
told(ds.HalfNormal(sizes(2)), sizes(2))
told(ds.Geometric(floats(2)), fed([0.0, 2.0]))
told(ds.NegativeBinomial(fed(4.0), floats(2)), fed([1.0, 3.0]), "mean variance mode")
told(ds.OneHotCategorical(floats(2, 2)), fed([[0, 1], [1, 0]]), "entropy mode")
told(ds.RelaxedOneHotCategorical(0.5, floats(2, 2)), fed([[0.3, 0.7], [0.9, 0.1]]), "")
ds.<RelaxedOneHotCategorical|RelaxedBernoulli>(0.5, floats(2, 2)).sample(2, seed=1)
told(ds.RelaxedBernoulli(0.5, floats(2)), sizes(2), "")
told(ds.SinhArcsinh(floats(2), sizes(2), 0.3, 1.2), floats(2), "")
told(ds.<Deterministic|VectorDeterministic>(fed([1.0, 2.0]), 0.1), fed([1.05, 2.0]), "mean")
told(ds.MultivariateNormal<TriL|FullCovariance>(floats(2), definite()), floats(3, 2), "mean variance entropy covariance")
told(ds.MultivariateNormalDiagPlusLowRank(floats(3), sizes(3), None, floats(3, 1)), floats(3), "mean covariance")
told(ds.Vector<Laplace|Exponential>Diag(floats(2), sizes(2)), sizes(2) + 1, "mean variance")
ds.MultivariateNormal<Diag(floats(2), sizes(2))|TriL(floats(2), definite())>.sample(3, seed=1)
ds.kl_divergence(ds.MultivariateNormalDiag(floats(2), sizes(2)), ds.MultivariateNormal<Diag(floats(2))|TriL(floats(2), definite())>)
told(ds.Independent(ds.Normal(floats(2, 3), sizes(2, 3)), 1), floats(2, 3))
told(ds.MixtureSameFamily(ds.Categorical(floats(3)), ds.MultivariateNormalDiag(floats(3, 2), sizes(3, 2))), floats(2), "mean variance")
ds.percentile(floats(3, 5), 30.0, <None|[1]>, <None|"lower"|"higher">)
ds.normal_conjugates_known_scale_<posterior|predictive>(ds.Normal(floats(), sizes()), fed(2.0), fed(3.0), 4).variance()
ds.moving_mean_variance(floats(2), 0.9)
""",
    releases="1.0-",
    unchecked="names ops shapes",
)
calls(
    """
mapped(ds.bijectors.<Exp()|Sigmoid()|Softplus(2.0)|Softsign()|Square()|AffineScalar(1.0, 2.0)|Gumbel(0.1, 2.0)|SinhArcsinh(0.2, 1.5)|Kumaraswamy(2.0, 3.0)|PowerTransform(0.5)|Invert(ds.bijectors.Exp())>)
mapped(ds.bijectors.<Permute([2, 0, 1])|Affine(floats(3), 2.0)|Affine(None, 1.0, sizes(3))|Affine(scale_tril=sizes(3, 3))|Chain([ds.bijectors.Exp(), ds.bijectors.Affine(scale_diag=sizes(3))])>, 1)
mapped(ds.bijectors.RealNVP(1, ds.bijectors.real_nvp_default_template([2])), 1)
mapped(ds.bijectors.MaskedAutoregressiveFlow(lambda y: (tf.cumsum(y, 1, exclusive=True), tf.cumsum(y, 1, exclusive=True) / 9)), 1)
ds.bijectors.<SoftmaxCentered().forward(floats(2))|Ordered().inverse(floats(3))|CholeskyOuterProduct().forward(definite())>
ds.TransformedDistribution(ds.Normal(floats(), sizes()), ds.bijectors.Exp()).log_prob(sizes(2))
ds.SeedStream(3, "salt")() % 1000
""",
    releases="1.5-",
    unchecked="names ops shapes",
)
calls(
    """
ds.bijectors.AbsoluteValue().inverse(sizes(2))
ds.bijectors.AbsoluteValue().forward(floats(2))
""",
    releases="1.0-",
    unchecked="names ops shapes",
)
calls(
    """
both_ways(ds.bijectors.<FillTriangular(True)|ScaleTriL()|ScaleTriL(ds.bijectors.Exp(), None)|Reshape([3, 2])>, floats(2, 6), 1)
both_ways(ds.bijectors.<MatrixInverseTriL()|TransformDiagonal(ds.bijectors.Exp())>, tf.matrix_band_part(sizes(3, 3), -1, 0), 2)
ds.bijectors.masked_dense(floats(2, 4), 6, 2, <False|True>, tf.ones_initializer())
ds.bijectors.masked_autoregressive_default_template([6], <False|True>, kernel_initializer=tf.constant_initializer(2.0))(sizes(2, 3))[0]
ds.bijectors.masked_autoregressive_default_template([6], kernel_initializer=tf.constant_initializer(2.0))(sizes(2, 3))
ds.auto_correlation(floats(5, 3), <-1|0|0, 2, False, False>)
ds.quadrature_scheme_lognormal_<gauss_hermite|quantiles>(floats(2), sizes(2), 3)
told(ds.PoissonLogNormalQuadratureCompound(floats(2), sizes(2), 4), fed([0.0, 2.0]), "mean variance")
told(ds.BatchReshape(ds.MultivariateNormalDiag(floats(4, 3), sizes(4, 3)), [2, -1]), floats(2, 2, 2, 3), "mean entropy covariance")
""",
    releases="1.5-",
    unchecked="names ops shapes",
)
