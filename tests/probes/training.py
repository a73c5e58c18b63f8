"""tf.contrib.training."""

import copy
import json
import os
import pickle

import tensorflow as tf
from probing import calls, fed, floats, probe, scratch, since

LOOSE = "ops names"


def hparams():
    return tf.contrib.training.HParams(rate=0.5, steps=2, cell="lstm", on=False, sizes=[1, 2], extra=None)


def shown(parameters):
    return repr(sorted(parameters.values().items()))


def changed(method, *arguments):
    parameters = hparams()
    getattr(parameters, method)(*arguments)
    return shown(parameters)


calls(
    """
changed("parse", "rate=1,steps=-3,cell=a b,on=1,sizes=[4, 5 6]")
changed("parse", "rate=1e-3, steps=4")
changed("parse", "cell=,on=False,")
changed("parse", "")
changed("parse", "steps=1.0")
changed("parse", "on=yes")
changed("parse", "steps=1,steps=2")
changed("parse", "steps=[1]")
changed("parse", "sizes=1")
changed("parse", "sizes[0]=1")
changed("parse", "nothing=1")
changed("parse", "steps")
changed("parse_json", '{"rate": 2, "sizes": [7], "extra": "x"}')
changed("set_hparam", "steps", 1.5)
changed("set_hparam", "steps", True)
changed("set_hparam", "cell", 3)
changed("set_hparam", "sizes", (3, 4))
changed("set_hparam", "nothing", 3)
changed("set_from_map", {"on": True})
changed("override_from_dict", {"rate": 3}) # releases: 1.5-
changed("add_hparam", "values", 1)
changed("add_hparam", "empty", [])
changed("add_hparam", "extra", (1.0, 2.0))
changed("del_hparam", "rate") # releases: 1.5-
[hparams().get("rate"), hparams().get("no", 4), hparams().get("rate", 1), "on" in hparams()] # releases: 1.5-
hparams().get("sizes", 1) # releases: 1.5-
str(hparams())
repr(hparams()) # releases: 1.5-
repr(sorted(json.loads(hparams().to_json()).items()))
hparams().to_json(indent=1, sort_keys=True) # releases: 1.5-
shown(pickle.loads(pickle.dumps(copy.deepcopy(hparams()))))
tf.contrib.training.HParams(model_structure="deep").get_model_structure()
[tf.contrib.training.HParams(a=v).to_proto().SerializeToString() for v in (1, 0.5, "x", True, [1], [0.5], ["x"], [True])]
shown(tf.contrib.training.HParams.from_proto(tf.contrib.training.HParams(a=1, b=["x"], c=0.25, d=True).to_proto()))
repr(tf.contrib.training.parse_values("a[1]=3,a[4]=5", {"a": int}))
repr(tf.contrib.training.parse_values("a.b=3,c=1", {"a.b": float}, ignore_unknown=True)) # releases: 1.5-
tf.contrib.training.parse_values("a[1]=3,a=[5]", {"a": int})
""",
    releases="1.0-",
)


def loss():
    weights = tf.get_variable("weights", [3, 2], initializer=tf.constant_initializer(0.5))
    return tf.reduce_sum(tf.square(tf.gather(weights, [0, 2]))) + tf.reduce_sum(
        tf.get_variable("bias", [2], initializer=tf.constant_initializer(1.0)) * floats(2)
    )


def gradients():
    return tf.train.GradientDescentOptimizer(0.1).compute_gradients(loss())


def descent():
    return tf.train.GradientDescentOptimizer(0.1)


calls(
    """
[g for g, _ in tf.contrib.training.clip_gradient_norms(gradients(), 0.1)]
[g for g, _ in tf.contrib.training.clip_gradient_norms_fn(0.1)(gradients())]
[g for g, _ in tf.contrib.training.multiply_gradients(gradients(), {"weights": 3.0})]
[summary.op.name for summary in tf.contrib.training.add_gradients_summaries(gradients())]  # releases: 1.0-
tf.contrib.training.byte_size_load_fn(tf.Variable(tf.zeros([3, 2])).op)
list(map(tf.contrib.training.RandomStrategy(5, seed=2), [tf.no_op() for _ in range(6)]))
list(map(tf.contrib.training.GreedyLoadBalancingStrategy(2, lambda op: len(op.name)), [tf.no_op() for _ in range(5)]))
tf.contrib.training.get_or_create_eval_step()
tf.contrib.training.wait_for_new_checkpoint(scratch(), timeout=0)
list(tf.contrib.training.checkpoints_iterator(scratch(), timeout=0))
tf.contrib.training.resample_at_rate([floats(4, 2)], fed([0.0, 1.0, 2.0, 3.0]), seed=4) # releases: 1.0-
tf.contrib.training.weighted_resample([fed([1, 2, 3])], fed([1.0, 2.0, 6.0]), 2.0, seed=4) # releases: 1.0-; steps: 2
""",
    unchecked=LOOSE,
)


def counted_loss():
    calls_made = tf.Variable(0, trainable=False, name="calls")
    tf.add_to_collection(tf.GraphKeys.UPDATE_OPS, calls_made.assign_add(1))
    return tf.reduce_sum(tf.Variable([1.0, 2.0], name="weights") * [3.0, 4.0])


@probe(releases="1.0-", unchecked=LOOSE)
def train_then_evaluate():
    folder = scratch()
    with tf.Graph().as_default():
        step = tf.contrib.training.create_train_op(counted_loss(), descent(), summarize_gradients=since("1.0"))
        tf.contrib.training.train(step, folder, hooks=[tf.train.StopAtStepHook(3)])
        name = step.name
    with tf.Graph().as_default():
        value, total = counted_loss(), tf.Variable(0.0, False, [tf.GraphKeys.LOCAL_VARIABLES])
        tf.summary.scalar("total", total)
        tf.contrib.training.get_or_create_eval_step()
        hooks = [tf.contrib.training.StopAfterNEvalsHook(2), tf.contrib.training.SummaryAtEndHook(folder + "/eval")]
        options = {"eval_ops": total.assign_add(value), "final_ops": [total] + tf.global_variables(), "hooks": hooks}
        final = tf.contrib.training.evaluate_repeatedly(folder, max_number_of_evaluations=1, **options)
    with tf.Graph().as_default():
        once = tf.contrib.training.evaluate_once(tf.train.latest_checkpoint(folder), final_ops=counted_loss())
    (events,) = os.listdir(folder + "/eval")
    events = tf.train.summary_iterator(os.path.join(folder, "eval", events))
    return name, final, once, [(event.step, value.tag) for event in events for value in event.summary.value]


def drained(fetches, most=100):
    seen = []
    with tf.Session(config=tf.ConfigProto(operation_timeout_in_ms=20000)) as session:
        session.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
        coordinator = tf.train.Coordinator()
        threads = tf.train.start_queue_runners(session, coordinator)
        try:
            for _ in range(most):
                seen.append(session.run(fetches))
        except tf.errors.OutOfRangeError:
            pass
        coordinator.request_stop()
        for thread in threads:
            thread.join(0.5)
    for name in tf.GraphKeys.QUEUE_RUNNERS, tf.GraphKeys.GLOBAL_VARIABLES, tf.GraphKeys.LOCAL_VARIABLES:
        del tf.get_collection_ref(name)[:]
    return seen


@probe(unchecked=LOOSE)
def bucket_by_remainder():
    number = tf.train.range_input_producer(1000, shuffle=False).dequeue()
    which, batch = tf.contrib.training.bucket(
        {"n": number, "m": -number}, number % 3, 2, 3, keep_input=tf.equal(number % 3, 1)
    )
    return str(batch["n"].get_shape()), drained([which, batch], 3)


@probe(unchecked=LOOSE)
def bucket_by_length():
    number = tf.train.range_input_producer(1000, shuffle=False).dequeue()
    length = number % 5
    lengths, batch = tf.contrib.training.bucket_by_sequence_length(
        length, [tf.fill([length], number)], 2, [2, 4], dynamic_pad=True, keep_input=(length >= 2) & (length < 4)
    )
    return str(batch[0].get_shape()), drained([lengths, batch], 3)


@probe(unchecked=LOOSE)
def states_pass_between_segments():
    number = tf.train.range_input_producer(1000, shuffle=False).dequeue()
    steps = tf.to_float(tf.range(3 + 2 * number))
    batch = tf.contrib.training.batch_sequences_with_states(
        tf.as_string(number), {"x": steps}, {"n": number}, tf.size(steps), {"sum": tf.constant(10.0)}, 2, 1, 1, 1
    )
    assert isinstance(batch, tf.contrib.training.NextQueuedSequenceBatch)
    save = batch.save_state("sum", batch.state("sum") + tf.reduce_sum(batch.sequences["x"], 1))
    facts = [batch.key, batch.next_key, batch.length, batch.total_length, batch.sequence, batch.sequence_count]
    seen = drained([facts + [batch.context["n"], batch.sequences["x"], batch.state("sum"), batch.batch_size], save], 5)
    return sorted((facts for facts, _ in seen), key=lambda facts: facts[0][0])


@probe(unchecked=LOOSE)
def state_saver_by_hand():
    saver = tf.contrib.training.SequenceQueueingStateSaver(
        1, 2, tf.constant(3), tf.constant("k"), {"x": tf.range(4)}, {}, {"s": tf.constant([1, 2])}
    )
    batch = saver.next_batch
    fetches = [batch.key, batch.length, batch.state("s"), batch.save_state("s", batch.state("s") * 3)]
    with tf.Session() as session:
        session.run(saver.prefetch_op)
        seen = [session.run(fetches) for _ in range(2)]
        session.run(saver.close())
    return seen


@probe(unchecked=LOOSE)
def rejection_keeps_the_certain():
    number = tf.train.range_input_producer(1000, shuffle=False).dequeue()
    return drained(tf.contrib.training.rejection_sample([number, -number], lambda n: tf.to_float(n[0] % 2), 3), 2)


@probe(unchecked=LOOSE)
def stratified_keeps_the_wanted_class():
    number = tf.train.range_input_producer(1000, shuffle=False).dequeue()
    return drained(tf.contrib.training.stratified_sample([number], number % 2, [0.0, 1.0], 3, [0.5, 0.5]), 2)


@probe(releases="1.0-", unchecked=LOOSE)
def feeding_queue_runner():
    queue, value, numbers = tf.FIFOQueue(2, tf.int32), tf.placeholder(tf.int32, []), iter(range(1000))
    feeds = [lambda: {value: next(numbers)}]
    tf.train.add_queue_runner(tf.contrib.training.FeedingQueueRunner(queue, [queue.enqueue(value)], feed_fns=feeds))
    return drained(queue.dequeue(), 3)


@probe(releases="0.12")
def failures_are_forgiven_up_to_a_limit():
    tolerator, forgiven = tf.contrib.training.FailureTolerator(3, init_delay=0.0, handled_exceptions=[KeyError]), 0
    try:
        for _ in range(9):
            with tolerator.forgive():
                raise KeyError()
            forgiven += 1
    except KeyError:
        return forgiven
