"""Arithmetic, reductions and linear algebra."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints


def edges():
    return fed([-1e4, -30.0, -2.5, -1.5, -1.0, -0.5, -0.0, 0.0, 1e-20, 0.5, 1.0, 1.5, 2.5, 6.0, 30.0, 1e4])


def not_finite():
    return fed([1.0, np.inf, -np.inf, np.nan])


def signed():
    return fed([7, -7, 7, -7, 0, 6]), fed([2, 2, -2, -2, 3, 3])


def signed_floats():
    return fed([7.5, -7.5, 7.5, -7.5, 0.0, 6.0]), fed([2.0, 2.0, -2.0, -2.0, 3.0, 3.0])


def repeated_rows():
    return tf.IndexedSlices(floats(3, 2), tf.constant([0, 0, 2]), fed([4, 2]))


def definite():
    return fed([[4.0, 1.0, 0.5], [1.0, 3.0, 0.2], [0.5, 0.2, 2.0]])


def complexes(*shape):
    return tf.complex(floats(*shape), floats(*shape))


calls("""
tf.<abs|neg|negative|sign|square|exp|expm1|sin|cos|tan|asin|acos|atan|sinh|cosh|asinh|atanh|tanh|sigmoid|log_sigmoid|erf|erfc|floor|ceil|round|rint|reciprocal>(floats(2, 3))
tf.<sqrt|rsqrt|log|log1p|lgamma|digamma|acosh>(floats(2, 3, low=1.1, high=4))
tf.<abs|sign|square|tanh|sigmoid|log_sigmoid|erf|floor|ceil|round|rint|sqrt|rsqrt|log|log1p|exp|reciprocal>(edges())
tf.<abs|neg|negative|sign|square|round>(ints(5, low=-3))
tf.<is_finite|is_inf|is_nan|abs|square|tanh|sigmoid|sign>(not_finite())
tf.<add|sub|subtract|mul|multiply|div|divide|truediv|realdiv|maximum|minimum|squared_difference|atan2|div_no_nan>(floats(2, 3), <floats(2, 3)|floats(3)|2.0>)
tf.<add|mul|multiply|maximum|squared_difference>(floats(2, 3, unknown=[0]), floats(2, 1, unknown=[0]))
tf.<div|divide|truediv|floordiv|floor_div|mod|floormod|truncatediv|truncatemod>(*signed())
tf.<floordiv|floor_div|mod|floormod>(*signed_floats())
tf.<maximum|minimum>(edges(), <0.0|1.0>)
tf.pow(floats(2, 3, low=0.1), <2|0.5|floats(3)>)
tf.pow(edges(), 2.0)
tf.pow(ints(4, low=-2), ints(4))
floats(2, 3) <+|-|*|/|//|%> <floats(3)|2>
2 <+|-|*|/|**> floats(3)
floats(3, low=0.1) ** <2|floats(3)>
[-floats(3), abs(floats(3))]
[a <+|/|//|%> b for a, b in [signed()]]
[<7|-7> <//|%> signed()[1]]
signed()[0].__div__(2)
signed()[1].__rdiv__(-7)
[floats(4) < 0, floats(4) <= 0, 0 < floats(4), floats(4) >= floats(4)]
[a <&|^> b for a, b in [(floats(6) < 0, floats(6) < 0)]]
[~(floats(4) < 0) | (floats(4) < 0)]
floats(2, 3) @ floats(3, 2)  # releases: 1.0-
np.float32([1, 2, 3]) * floats(3)
tf.Variable([1.0, 2.0]) <+|*|/|-> <floats(2)|2>
tf.Variable([7, -7]) <//|%|/> 2
tf.<equal|not_equal|less|less_equal|greater|greater_equal>(ints(2, 3), ints(3))
tf.math.equal(ints(3), 1)
tf.<logical_and|logical_or|logical_xor>(floats(6) < 0, floats(6) < 0)
tf.logical_not(floats(3) < 0)
tf.<add_n|accumulate_n>([floats(2), floats(2), floats(2)])
tf.add_n([floats(2)]<|, name="total">)
tf.scalar_mul(3.0, floats(2))
tf.cast(<edges()|ints(4, low=-2)>, tf.<int32|int64|float32|float64|bool>)
tf.cast(floats(4, low=0, high=255), tf.<uint8|int16|float16>)
tf.cast(<2|2.5|[1, 2]|np.float64(0.1)|True>, tf.float32)
tf.saturate_cast(edges(), tf.<uint8|int16>)
tf.<to_float|to_double|to_int32|to_int64>(<floats(3, high=9)|ints(3)>)
tf.<reduce_sum|reduce_mean|reduce_max|reduce_min|reduce_prod|reduce_logsumexp>(floats(2, 3, 2)<|, 1|, [0, 2]|, 1, True|, reduction_indices=[1]|, -1>)
tf.<reduce_sum|reduce_mean|reduce_max>(floats(2, 3, unknown=<[0]|"rank">)<|, 1>)
tf.reduce_sum(floats(2, 3), axis=0, keep_dims=True)
tf.<reduce_sum|reduce_mean|reduce_max>(floats(2, 3, unknown=[0]), np.array([-1])) # releases: 1.5-
tf.reduce_sum(floats(4, 2), <[0, 0]|[1, -1]>)
tf.reduce_<sum|mean|max>([floats(2), floats(2)]<|, 0>)
tf.reduce_<sum|mean>(floats())
tf.reduce_<sum|mean|max|prod>(ints(2, 3, low=-9, high=9), 1)
tf.reduce_<sum|mean|prod>(floats(0, 2), 0)
tf.reduce_<max|min>(fed([[1.0, 1.0, 0.0], [0.0, 2.0, 0.0]]), 1)
tf.reduce_prod(fed([[1.0, 0.0, 3.0], [0.0, 0.0, 2.0]]), 1)
tf.reduce_logsumexp(fed([[-np.inf, -np.inf], [1e4, 0.0]]), 1)
tf.<reduce_all|reduce_any>(floats(2, 3) < 0<|, 1>)
tf.math.<reduce_std|reduce_variance|reduce_euclidean_norm>(floats(2, 3), 1)
tf.count_nonzero(ints(2, 4)<|, 1>)
tf.<argmax|argmin|arg_max|arg_min>(floats(3, 4), <0|1>)
tf.<argmax|argmin>(fed([[1.0, 2.0, 2.0, 1.0]]), dimension=1)
tf.argmax(floats(3, 4)<|, axis=-1, output_type=tf.int32>)  # releases: 1.0-
tf.<cumsum|cumprod>(floats(2, 3)<|, 1, exclusive=True|, 1, reverse=True>)
tf.cumprod(fed([2.0, 0.0, 3.0]))
tf.segment_<sum|mean|max|min|prod>(floats(4, 2), fed([0, 0, 1, 1]))
tf.unsorted_segment_<sum|max|min|mean|prod|sqrt_n>(floats(4, 2), fed([2, 0, 2, 0]), 3)
tf.sparse_segment_<sum|mean|sqrt_n>(floats(4, 2), fed([0, 3, 1]), fed([0, 0, 1]))
tf.clip_by_value(<floats(2, 3)|edges()>, -0.5, 0.5)
tf.clip_by_value(floats(2, 3), floats(3) - 1, 0.5)
tf.<clip_by_norm|clip_by_average_norm>(floats(2, 3), <0.1|10.0>)
tf.clip_by_norm(floats(2, 3), 0.5, axes=[1])
tf.clip_by_norm(fed([0.0, 0.0]), 1.0)
tf.clip_by_global_norm([floats(2, 3), None, floats(2)], <0.5|50.0>)
tf.clip_by_global_norm([not_finite(), floats(2)], 1.0)
tf.clip_by_global_norm([tf.IndexedSlices(floats(2, 3), ints(2)), floats(2)], 0.5, use_norm=2.0)
tf.<identity|stop_gradient|to_double|to_float|negative|zeros_like>(repeated_rows())
tf.cast(repeated_rows(), tf.<float32|float64>)
tf.clip_by_value(repeated_rows(), 0.1, 0.5)
tf.clip_by_norm(repeated_rows(), 0.5)
tf.global_norm([floats(2, 3), floats(2)])
tf.norm(floats(2, 3)<|, axis=1|, ord=1|, ord=np.inf, axis=0|, axis=1, keep_dims=True|, ord=3|, ord="fro", axis=[0, 1]>)
tf.matmul(floats(3, 3), floats(3, 3)<|, transpose_a=True|, transpose_b=True|, a_is_sparse=True>)
tf.matmul(floats(2, 3, unknown=[0]), floats(3, 2), name="logits")
tf.<matmul|batch_matmul>(floats(2, 2, 3), floats(2, 3, 2))
tf.matmul(floats(2, 2, 3), floats(2, 2, 3), transpose_b=True)
tf.matmul(floats(2, 2, 3), floats(3, 2))  # releases: 1.5-
tf.matmul(ints(2, 3), ints(3, 2))
tf.tensordot(floats(2, 3, 4, unknown=<[]|[0]>), floats(4, 2), <1|[[2], [0]]>)
tf.tensordot(floats(2, 3), floats(3), 1)
tf.einsum("ij,<jk|kj>->ik", floats(3, 3), floats(3, 3))
tf.einsum("bij,jk->bik", floats(2, 2, 3), floats(3, 2))
tf.einsum("bij,bjk->bik", floats(2, 2, 3), floats(2, 3, 2))
tf.<cholesky|matrix_inverse|matrix_determinant|trace|diag_part|matrix_diag_part|matrix_transpose|self_adjoint_eigvals|linalg.logdet|linalg.slogdet|linalg.expm|linalg.pinv>(definite())
tf.<matrix_solve|matrix_triangular_solve|matrix_solve_ls|cholesky_solve>(definite(), floats(3, 2))
tf.self_adjoint_eig(definite())[0]
tf.svd(floats(3, 2), compute_uv=False)
tf.qr(floats(3, 2))
tf.<diag|matrix_diag>(floats(3))
tf.matrix_set_diag(floats(3, 3), floats(3))
tf.matrix_band_part(floats(3, 3), -1, 0)
tf.linalg.LinearOperatorLowerTriangular(floats(3, 3)).to_dense()
tf.linalg.matvec(floats(2, 3), floats(3))
tf.eye(2<|, 3|, batch_shape=[2]>)
tf.cross(floats(2, 3), floats(2, 3))
tf.<real|imag|conj|abs|complex_abs|angle|fft|ifft>(complexes(4))
tf.<fft2d|ifft2d>(complexes(2, 4))
tf.spectral.<rfft|dct>(floats(2, 4))
tf.spectral.irfft(complexes(3))
tf.<igamma|igammac|zeta>(floats(3, low=1.5, high=3), floats(3, low=0.5, high=2))
tf.polygamma(1.0, floats(3, low=1, high=2))
tf.betainc(floats(3, low=1, high=2), floats(3, low=1, high=2), floats(3, low=0.1))
tf.lbeta(floats(2, 3, low=0.5))
tf.math.<xlogy|xdivy|multiply_no_nan>(floats(3), floats(3, low=0.1))
tf.math.<acos|cos|sin|bessel_i0|bessel_i1e>(floats(3))
tf.range(<5|2, 9, 3|0.0, 1.0, 0.25|ints(low=2)|5, 0, -2>)
tf.range(4, dtype=tf.<float32|int64>)
tf.<linspace|lin_space>(<0.0|floats()>, 1.0, <1|5>)
tf.bincount(ints(8))
tf.confusion_matrix(ints(8), ints(8)<|, 4>)
tf.histogram_fixed_width(floats(20), [-0.5, 0.5], 4)
tf.bitwise.<bitwise_and|bitwise_or|bitwise_xor>(ints(4, high=16), ints(4, high=16))
tf.check_numerics(<floats(2)|not_finite()>, "bad")
tf.verify_tensor_all_finite(floats(2), "bad")
""")
