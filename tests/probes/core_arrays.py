"""Constants, shapes, slicing, sparse tensors, strings and control flow."""

import numpy as np
import tensorflow as tf
from probing import before, calls, fed, floats, ints, probe


def sparse():
    return tf.SparseTensor([[0, 1], [0, 2], [2, 0]], floats(3), [3, 4])


def sparse_ids():
    return tf.SparseTensor([[0, 0], [0, 1], [1, 0]], ints(3, high=4, dtype=np.int64), [2, 2])


def words():
    return fed([b"one two", b" three  four ", b""])


def guarded(check):
    with tf.control_dependencies([check]):
        return tf.identity(floats(2))


def example():
    features = {
        "x": tf.train.Feature(float_list=tf.train.FloatList(value=[1.5, 2.5])),
        "y": tf.train.Feature(int64_list=tf.train.Int64List(value=[3])),
        "z": tf.train.Feature(bytes_list=tf.train.BytesList(value=[b"a", b"bc"])),
    }
    return tf.train.Example(features=tf.train.Features(feature=features)).SerializeToString()


def features():
    return {
        "x": tf.FixedLenFeature([2], tf.float32),
        "y": tf.FixedLenFeature([], tf.int64),
        "w": tf.FixedLenFeature([], tf.int64, default_value=7),
    }


calls("""
tf.constant(<1|1.5|[[1, 2]]|"a"|True|np.arange(3)|np.ones(2)|2 ** 40|[]>)
tf.constant(<0.1|[1, 2]>, shape=[2, 2])
tf.constant(1, tf.<float32|float64|int64>, name="one")
tf.constant(1.5, tf.int32)
tf.convert_to_tensor(<[1, 2.5]|[floats(), 1.0]|np.float64(2)|tf.Dimension(3)|tf.TensorShape([2, 3])>)
tf.convert_to_tensor([1, 2], dtype=tf.float32)
tf.placeholder_with_default(<1.0, None|1.0, []|[1, 2], [None]>)
tf.<zeros|ones>(<[10]|[784, 10]|[]|3|[0, 2]|ints(2, low=1)|[ints(low=1), 2]|floats(2, 3).get_shape()|[4 / 2, 1]>)
tf.<zeros|ones>([<2|1000>], tf.<int32|bool|float64>, name="filled")
tf.<zeros_like|ones_like>(floats(<2|500>, 3, unknown=<[]|[0]>)<|, dtype=tf.int32>)
tf.fill(<[2, 3]|ints(2, low=1)>, <1.5|floats()>)
tf.<shape|size|rank>(floats(2, 3, unknown=<[]|[0]|"rank">))
tf.shape(floats(2, 3), out_type=tf.int64)
tf.shape_n([floats(2), floats(1, 3, unknown=[0])])
tf.<identity|stop_gradient>(<floats(2)|tf.Variable([1.0])>)
tf.reshape(floats(2, 3, unknown=<[]|[0]>), <[-1]|[3, 2]|[-1, ints(low=2)]>)
tf.expand_dims(floats(2, 3), <0|-1|dim=1|[1]>)
tf.squeeze(floats(1, 2, 1)<|, [0]|, squeeze_dims=[2]|, -1>)
tf.transpose(floats(2, 3, 2, unknown=<[]|[0]|"rank">)<|, [1, 0, 2]>)
tf.concat(<0|1>, [floats(2, 3), floats(2, 3, unknown=[0])])  # releases: 0.12
tf.concat(0, <[floats(2)]|floats(2)|[floats(1), [1.0]]>)  # releases: 0.12
tf.concat_v2([floats(2, 3), floats(2, 3)], 1)
tf.concat([floats(2, 3), floats(2, 3, unknown=<[]|[0]>)], <0|1|-1>)  # releases: 1.0-
tf.concat(<[floats(2)]|floats(2)|[floats(1), [1.0]]>, 0)  # releases: 1.0-
tf.split(1, 2, floats(2, 4))  # releases: 0.12
tf.split_v(floats(2, 4), [1, 3], 1)
tf.split(floats(2, 4), <2|[1, 3]|[1, -1]>, 1)  # releases: 1.0-
tf.<pack|stack>([floats(2), floats(2)]<|, 1>)
tf.<pack|stack>(<[1, 2]|[ints(), 2]|[[floats(), 1.0], [2.0, 3.0]]>)
tf.<unpack|unstack>(floats(2, 3)<|, axis=1>)
tf.parallel_stack([floats(2), floats(2)])
tf.tile(floats(2, 1), <[2, 3]|[ints(low=1), 2]>)
tf.slice(floats(3, 4), [1, 0], <[2, 2]|[-1, 3]>)
tf.strided_slice(floats(3, 4), [0, 1], [3, 4], [2, 2])
floats(3, 4, unknown=<[]|[0]>)[<0|-1|1:|:, 0|::-1|None|..., None|1:2, ::2|ints()|:, ints():|:, tf.newaxis>]
tf.Variable(floats(3, 2))[1]
tf.pad(floats(2, 3), [[1, 0], [1, 2]]<|, "REFLECT"|, mode="symmetric">)
tf.pad(floats(2), [[1, 1]], constant_values=2.0)  # releases: 1.0-
tf.reverse(floats(2, 3), [False, True])  # releases: 0.12
tf.reverse(floats(2, 3), [1])  # releases: 1.0-
tf.reverse_v2(floats(2, 3), [0])
tf.reverse_sequence(floats(2, 3), fed([2, 3], np.int64), <1|seq_dim=1, batch_dim=0>)
tf.gather(<floats(4, 2)|tf.Variable(floats(4, 2))>, <ints(3)|1|ints(2, 2)>)
tf.gather(floats(2, 4), ints(3), axis=1)  # releases: 1.0-
tf.gather_nd(floats(3, 3), <ints(2, 2)|ints(2, 1)>)
tf.batch_gather(floats(2, 4), ints(2, 3))
tf.scatter_nd(fed([[1], [3], [1]]), floats(3), [4])
tf.boolean_mask(floats(4, 2, unknown=<[]|[0]>), fed([True, False, True, True]))
tf.boolean_mask(floats(2, 2), floats(2, 2) < 0.3)
tf.<where|select>(floats(<2|2, 3>) < 0, floats(2, 3), floats(2, 3))
tf.where(floats(2, 3) < 0.2)
tf.where_v2(floats(3) < 0, floats(2, 3), 0.0)
tf.one_hot(ints(4, low=-1), 3<|, 5.0, -1.0|, axis=0|, dtype=tf.int32|, on_value=1, off_value=0>)
tf.sequence_mask(ints(3, high=4)<|, 4|, 4, tf.float32>)
tf.<unique|unique_with_counts>(ints(6))
tf.setdiff1d(ints(6, high=5), ints(2))
tf.invert_permutation(fed([2, 0, 1]))
tf.dynamic_partition(floats(4, 2), ints(4, high=2), 2)
tf.dynamic_stitch([fed([0, 2]), fed([1])], [floats(2), floats(1)])
tf.meshgrid(floats(2), floats(3)<|, indexing="ij">)
tf.<space_to_depth|depth_to_space>(floats(1, 2, 2, 4), 2)
tf.space_to_batch(floats(1, 2, 2, 1), [[1, 1], [0, 0]], 2)
tf.batch_to_space(floats(4, 1, 2, 1), [[0, 0], [1, 0]], 2)
tf.space_to_batch_nd(floats(1, 4, 1), [2], [[0, 0]])
tf.batch_to_space_nd(floats(2, 2, 1), [2], [[0, 0]])
tf.extract_image_patches(floats(1, 3, 3, 1), [1, 2, 2, 1], [1, 1, 1, 1], [1, 1, 1, 1], <"SAME"|"VALID">)
tf.<sort|argsort>(floats(2, 4)<|, direction="DESCENDING">)
tf.broadcast_to(floats(3), [2, 3])
tf.roll(floats(4), 1, 0)
tf.repeat(floats(2), 2, 0)
tf.searchsorted(fed([0.0, 0.5]), floats(3))
tf.tensor_scatter_update(floats(3), [[1]], floats(1))
tf.bitcast(ints(2), tf.uint8)
tf.fake_quant_with_min_max_args(floats(8, high=2), -0.7, 1.0)
tf.Print(floats(2), [1], "")
tf.py_func(lambda x: np.sinh(x), [floats(2)], <tf.float32|[tf.float32]>)
tf.py_func(lambda text: text + b"!", [fed(b"a")], tf.string)
tf.<sparse_tensor_to_dense|sparse_reorder|sparse_softmax|sparse_transpose|sparse_reset_shape|sparse_reduce_sum|sparse_reduce_max>(sparse())
tf.sparse_reduce_sum(sparse(), 1)
tf.sparse_tensor_dense_matmul(sparse(), floats(4, 2))
tf.sparse_add(sparse(), <sparse()|floats(3, 4)>)
tf.sparse_retain(sparse(), [True, False, True])
tf.sparse_reshape(sparse(), [2, -1])
tf.sparse_fill_empty_rows(sparse(), 9.0)
tf.sparse_concat(1, [sparse(), sparse()])
tf.sparse_split(0, 2, sparse())  # releases: 0.12
tf.sparse_split(sp_input=sparse(), num_split=2, axis=0)  # releases: 1.0-
tf.sparse_to_dense(<[[0, 1], [1, 0]]|fed([[0, 0], [1, 1]])>, [2, 2], <1.0|floats(2)>, 0.0)
tf.sparse_to_indicator(sparse_ids(), 4)
tf.<sparse_maximum|sparse_minimum>(sparse(), sparse())
sparse() * floats(3, 4)
tf.edit_distance(sparse_ids(), sparse_ids()<|, normalize=False>)
tf.sets.<set_union|set_intersection|set_difference>(ints(2, 3), ints(2, 3))
tf.string_split(words()<|, ""|, delimiter="o ">)
tf.string_join([words(), "!"], "-")
tf.reduce_join(words(), 0, separator=",")
tf.substr(fed([b"hello", b"world"]), 1, 3)
tf.as_string(<ints(2)|floats(2)>)
tf.as_string(floats(2), precision=2)
tf.string_to_number(fed([b"1", b"-20"])<|, tf.int32>)
tf.string_to_hash_bucket<|_fast>(words(), 1000)
tf.decode_base64(tf.encode_base64(words()))
tf.decode_raw(fed(b"abcd1234"), tf.<uint8|int32>)
tf.decode_csv(fed([b"1,2.5,a", b',3,"b,c"']), [[7], [0.0], [""]])
tf.strings.<length|upper|strip>(words())
tf.regex_replace(words(), "o+", "0")
tf.parse_single_example(fed(example()), features())
tf.parse_single_example(fed(example()), {"z": tf.VarLenFeature(tf.string)})
tf.parse_example(fed([example()] * 2), features())
[tf.cond(floats() < <0|1>, lambda: x * 2, lambda: x + 1) for x in [floats(2)]]
[tf.cond(fed(True), fn1=lambda: [x * 2], fn2=lambda: [-x]) for x in [floats(2)]]
[tf.cond(fed(<True|False>), lambda: tf.nn.dropout(x, 0.5), lambda: x + tf.random_normal([6])) for x in [floats(6)]]
tf.case([(fed(False), lambda: tf.constant(1)), (fed(True), lambda: tf.constant(2))], lambda: tf.constant(3))
tf.while_loop(lambda i, x: i < 3, lambda i, x: (i + 1, x * x), [tf.constant(0), floats(2)])
tf.while_loop(lambda i: i < 3, lambda i: i + 1, [tf.constant(0)])
tf.map_fn(tf.square, floats(3, 2, unknown=<[]|[0]>))
tf.map_fn(lambda pair: pair[0] * pair[1], (floats(3), floats(3)), dtype=tf.float32)
tf.<scan|foldl|foldr>(lambda total, x: total * x + 1, floats(3, 2)<|, floats(2)>)
tf.tuple([floats(2), floats(1)])
tf.group(floats(2), tf.no_op())
guarded(tf.<assert_equal|assert_less|assert_less_equal|assert_greater|assert_greater_equal|assert_none_equal>(fed([1, 2]), fed(<[1, 2]|[3, 4]>)))
guarded(tf.<assert_positive|assert_non_negative|assert_negative>(fed([1.0, 0.5])))
guarded(tf.<assert_rank|assert_rank_at_least>(floats(2, 3, unknown=<[]|"rank">), 2))
guarded(tf.Assert(fed(<True|False>), ["no"]))
tf.gradients(tf.matmul(floats(2, 2), tf.Variable(floats(2, 2))) + floats(2), tf.trainable_variables())
tf.gradients(tf.tanh(tf.Variable(floats(2))), tf.trainable_variables(), -floats(2))
[tf.hessians(tf.reduce_sum(x * x * x), x) for x in [floats(2)]]
tf.custom_gradient(lambda x: (x * 2, lambda dy: dy * 5))(floats(2))
""")


@probe()
def placeholder_with_an_empty_shape():
    return [str(tf.placeholder(tf.float32, shape).get_shape()) for shape in ([], (), None, [None, 2])]


@probe()
def texts_of_shapes_and_tensors():
    x = tf.placeholder(tf.float32, [None, 3], name="x")
    shape = x.get_shape()
    return [str(x), repr(x), str(shape), repr(shape), repr(shape[1]), str(shape[0]), repr(x.dtype), shape[1].value]


@probe()
def arithmetic_on_dimensions():
    three, unknown = tf.Dimension(3), tf.Dimension(None)
    return [repr(x) for x in (three + 1, three * three, three // 2, three % 2, unknown + 1, three == 3, unknown == 3)]


@probe()
def sparse_placeholder_is_fed_and_fetched():
    x = tf.sparse_placeholder(tf.float32)
    with tf.Session() as session:
        value = session.run(x, {x: tf.SparseTensorValue([[0, 1]], [2.0], [1, 3])})
    return [value.indices, value.values, value.shape if before("1.0") else value.dense_shape]


@probe()
def sparse_placeholder_with_a_constant_shape_is_fed():
    x = tf.sparse_placeholder(tf.float32, tf.constant([1, 3], tf.int64))
    with tf.Session() as session:
        return session.run(x.values, {x: tf.SparseTensorValue([[0, 1]], [2.0], [1, 3])})


def parts_of(sparse):
    parts = sparse.indices, sparse.values, sparse.shape if before("1.0") else sparse.dense_shape
    return [str([part.name, part.op.type, part.get_shape().as_list()]) for part in parts]


calls(
    """
    parts_of(tf.sparse_placeholder(tf.float32, <None|[2, 3]|[None, 3]|tf.constant([2, 3], tf.int64)>))
    parts_of(tf.sparse_placeholder(tf.int32, <np.array([2, 3])|(None, None, 4)>, "x"))
    """
)


@probe()
def tensor_array():
    array = tf.TensorArray(tf.float32, 3)
    array = array.unpack(floats(3, 2)) if before("1.0") else array.unstack(floats(3, 2))
    doubled = tf.TensorArray(tf.float32, 0, dynamic_size=True).write(0, array.read(1) * 2)
    return doubled.pack() if before("1.0") else doubled.stack()


@probe()
def gradient_override():
    name = "Tripled{}".format(id(tf.get_default_graph()))
    tf.RegisterGradient(name)(lambda op, gradient: [gradient * 3, None])
    with tf.get_default_graph().gradient_override_map({"Mul": name}):
        return floats(2) * floats(2)


@probe()
def scopes_name_ops():
    with tf.name_scope("outer") as outer, tf.variable_scope("inner"), tf.device("/cpu:0"):
        first = tf.constant(1, name="c")
    with tf.name_scope("outer"):
        second = tf.constant(1, name="c")
    with tf.name_scope(outer), tf.op_scope([first], None, "default"):
        return first, second, tf.constant(1), first.device


@probe("1.1-1.14", unchecked="ops")
def assertions_that_are_known_to_fail_still_build():
    tf.assert_positive([0.0]), tf.assert_negative([0.0]), tf.assert_none_equal(1, 1)
    return floats(2)
