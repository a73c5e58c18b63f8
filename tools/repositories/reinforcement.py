"""Reinforcement learning."""

import contextlib
import shutil

import numpy as np

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance

_WITHOUT_SCREEN = "import gym.envs.classic_control as envs", "envs.CartPoleEnv.render = lambda *_, **__: None"

_NO_SCREEN = (
    "import os, pygame",
    "os.environ.update(SDL_VIDEODRIVER='dummy', SDL_AUDIODRIVER='dummy')",
    "set_mode = pygame.display.set_mode",
    "pygame.display.set_mode = lambda size: set_mode(size, 0, 32)",  # The old stand-in screen has 256 colours.
)


@repository("MorvanZhou/Reinforcement-learning-with-tensorflow", "93e333484b")
def actor_critic() -> Program:
    return Program("AC_CartPole.py", folder="contents/8_Actor_Critic_Advantage", steps=8)


@repository("pemami4911/deep-rl", "3cc7eb13af")
def policy_gradient_on_tflearn() -> Program:
    return Program("ddpg.py --minibatch-size 2", folder="ddpg", steps=14)


@repository("openai/baselines", "ea25b9e8b2")
def baselines() -> Program:
    options = "--alg=ppo2 --env=CartPole-v0 --nsteps=4 --nminibatches=1 --noptepochs=2 --num_hidden=8 --seed=1"
    return Program(f"baselines/run.py {options}", steps=8)


@repository("awjuliani/DeepRL-Agents", "f3c9a3ff9e")
def policy_notebook() -> Program:
    return Program("Vanilla-Policy.ipynb", steps=40)


@repository("keon/deep-q-learning", "7856f2f003")
def q_learning_on_keras() -> Program:
    return Program("dqn.py", steps=6)


@repository("openai/spinningup", "038665d62d")
def simple_policy_gradient() -> Program:
    return Program("spinup/examples/tf1/pg_math/1_simple_pg.py", steps=8)


@repository("rlcode/reinforcement-learning", "2fe6984da6")
def advantage_on_keras() -> Program:
    return Program("cartpole_a2c.py", folder="2-cartpole/4-actor-critic", steps=10)


@repository("dennybritz/reinforcement-learning", "2b83228489")
def cliff_walking() -> Program:
    return Program("'CliffWalk Actor Critic Solution.ipynb'", folder="PolicyGradient", steps=10)


@repository("pat-coady/trpo", "c5050f4b51")
def trust_regions() -> Program:
    """Later commits are for TensorFlow 2. Its monitor films the episodes, which needs a screen."""
    settings = "import gym.wrappers", "gym.wrappers.Monitor = lambda env, *_, **__: env"
    with contextlib.chdir("src"):
        return Program(f"{toy.write_launcher('train.py', *settings)} Pendulum-v0 -b 1", folder="src", steps=30)


@repository("germain-hug/Deep-RL-Keras", "a50cc30bea")
def actors_on_keras() -> Program:
    return Program("main.py --type A2C --env CartPole-v1", steps=60)


@repository("hunkim/ReinforcementZeroToAll", "276e950a95")
def replayed_q_learning() -> Program:
    return Program("07_2_dqn_2013_cartpole.py", steps=20)


@repository("uidilr/gail_ppo_tf", "0bdee5ac8e")
def proximal_policies() -> Program:
    return Program("run_ppo.py", steps=60)


@repository("floodsung/DDPG", "18825eed85")
def deterministic_policies() -> Program:
    """Its own environment needs a licence for MuJoCo, and its monitor needs a screen."""
    settings = (
        "import gym, gym.monitoring.monitor as monitor",
        "gym.make = lambda name, make=gym.make: make('Pendulum-v0')",
        "monitor.capped_cubic_video_schedule = lambda episode: False",
        "import ddpg",
        "ddpg.REPLAY_START_SIZE = ddpg.BATCH_SIZE = 3",
    )
    return Program(toy.write_launcher("gym_ddpg.py", *settings), steps=20)


@repository("revenol/DROO", "563d6c7723")
def offloading() -> Program:
    return Program("main.py", steps=14)


@repository("hongzimao/decima-sim", "c010dd74ff")
def scheduled_jobs() -> Program:
    options = "--exec_cap 5 --num_init_dags 1 --num_stream_dags 1 --num_agents 1 --num_ep 2"
    return Program(f"train.py {options}", steps=5)


@repository("hongzimao/pensieve", "1120bb1739")
def adaptive_bitrates() -> Program:
    toy.write_lines("sim/cooked_traces/made", (f"{second} {chance.uniform(1, 4):.2f}" for second in range(60)))
    for level in range(6):
        toy.write_lines(f"sim/video_size_{level}", chance.randint(100_000, 200_000, 49) * (level + 1))
    with contextlib.chdir("sim"):
        toy.write_lines("made_start.py", ["import multi_agent", "multi_agent.NUM_AGENTS = 1", "multi_agent.main()"])
    return Program("made_start.py", folder="sim", steps=6)


@repository("junxiaosong/AlphaZero_Gomoku", "0b4917ccd8")
def five_in_a_row() -> Program:
    """Its README has its users change an import to choose TensorFlow."""
    choice = "import sys, policy_value_net_tensorflow", "sys.modules['policy_value_net'] = policy_value_net_tensorflow"
    short = "game = train.TrainPipeline()", "game.mcts_player.mcts._n_playout, game.batch_size = 2, 8", "game.run()"
    toy.write_lines("made_start.py", [*choice, "import train", *short])
    return Program("made_start.py", steps=70)


@repository("yukezhu/tensorflow-reinforce", "173a04fcf3")
def reinforce() -> Program:
    return Program(toy.write_launcher("run_reinforce_cartpole.py", *_WITHOUT_SCREEN), steps=60)


@repository("keras-rl/keras-rl", "216c3145f3")
def agents_on_keras() -> Program:
    return Program(toy.write_launcher("examples/dqn_cartpole.py", *_WITHOUT_SCREEN), steps=20)


@repository("MichelDeudon/neural-combinatorial-optimization-rl-tensorflow", "b736384c31")
def attentive_tours() -> Program:
    options = "--hidden_dim 8 --num_heads 2 --num_stacks 1 --batch_size 4 --max_length 5"
    return Program(f"main.py {options} --inference_mode False --restore_model False", folder="Self_Net_TSP")


@repository("OptMLGroup/VRP-RL", "b794fb1e4c")
def vehicle_routes() -> Program:
    return Program("main.py --task vrp10 --embedding_dim 8 --hidden_dim 8 --batch_size 4 --test_size 4 --beam_width 2")


@repository("edwardhdlu/q-trader", "7f3ea94044")
def trading() -> Program:
    return Program("train.py ^GSPC_2011 10 1", steps=12)


@repository("lilianweng/deep-reinforcement-learning-gym", "4fec4876ad")
def policy_playground() -> Program:
    """Its monitor films the episodes, which needs a screen."""
    settings = "import gym.wrappers", "gym.wrappers.Monitor = lambda env, *_, **__: env"
    launcher = toy.write_launcher("playground/learn.py", *settings)
    return Program(f"{launcher} playground/configs/data/reinforce-cartpole-v1.json", steps=70)


@repository("gsurma/cartpole", "9b30c64f23")
def replayed_cartpole() -> Program:
    return Program("cartpole.py", steps=9)


@repository("yenchenlin/DeepLearningFlappyBird", "5a08d405b6")
def flappy_bird() -> Program:
    shutil.rmtree("saved_networks")  # A partial clone may lack the weights.
    return Program(toy.write_launcher("deep_q_network.py", *_NO_SCREEN))


@repository("kvfrans/openai-cartpole", "66646101cc")
def cart_pole_by_gradients() -> Program:
    no_video = "import gym.envs.classic_control as envs", "envs.CartPoleEnv.metadata['render.modes'] = []"
    return Program(toy.write_launcher("cartpole-policygradient.py", *no_video), steps=80)


@repository("stevenpjg/ddpg-aigym", "9dae83d7d5")
def deterministic_gradients() -> Program:
    without_mujoco = (
        "import gym, gym.envs.classic_control as envs",
        "envs.PendulumEnv.render = lambda *_, **__: None",
        "gym.make = lambda name, make=gym.make: make('Pendulum-v0')",
    )
    return Program(toy.write_launcher("main.py", *without_mujoco), steps=90)


@repository("carpedm20/deep-rl-tensorflow", "95d3e2dde7")
def corridor() -> Program:
    command = (
        "main.py --network_header_type=mlp --network_output_type=normal --observation_dims=[16] --history_length=1 "
        "--env_name=CorridorSmall-v5 --t_learn_start=0.005 --learning_rate_decay_step=0.1 --n_action_repeat=1"
    )
    return Program(command, steps=30)


@repository("jaara/AI-blog", "348628b105")
def target_network() -> Program:
    return Program("CartPole-DQN.py", steps=12)


@repository("wojzaremba/trpo", "06cef3ea78")
def trust_regions_for_algorithms() -> Program:
    return Program("main.py Copy-v0")


@repository("yanpanlau/Keras-FlappyBird", "26cceb4459")
def flappy_bird_with_keras() -> Program:
    return Program(f"{toy.write_launcher('qlearn.py', *_NO_SCREEN)} -m Train")


@repository("yrlu/irl-imitation", "b4f62a353f")
def inverse_rewards() -> Program:
    return Program("deep_maxent_irl_gridworld.py")


@repository("carpedm20/NAF-tensorflow", "5754bd40fe")
def normalized_advantages() -> Program:
    return Program("main.py --env_name=Pendulum-v0 --is_train=True --batch_size 4 --update_repeat 1", steps=60)


@repository("yrlu/reinforcement_learning", "aadf276321")
def algorithm_collection() -> Program:
    return Program("cartpole_reinforce_baseline.py", "policy_gradient", steps=60)


@repository("keon/policy-gradient", "b83f050b70")
def pong_gradients() -> Program:
    unseen = "import gym", "gym.Env.render = gym.Wrapper.render = lambda *_, **__: None"
    return Program(toy.write_launcher("pg.py", *unseen), steps=6)


@repository("hill-a/stable-baselines", "259f27868f")
def stable_baselines() -> Program:
    """The example of its README, with short rollouts."""
    training = "PPO2('MlpPolicy', 'CartPole-v1', n_steps=4, nminibatches=1).learn(10000)"
    toy.write_lines("made_start.py", ["from stable_baselines import PPO2", training])
    return Program("made_start.py", steps=10)


@repository("google/dopamine", "70a6cb03ce")
def research_agents() -> Program:
    """Its later commits are for TensorFlow 2."""
    options = (
        "--gin_files dopamine/agents/rainbow/configs/c51_cartpole.gin --gin_bindings RainbowAgent.min_replay_history=8"
    )
    return Program(f"-m dopamine.discrete_domains.train --base_dir made {options}", steps=24)


@repository("MorvanZhou/train-robot-arm-from-scratch", "6c00498a8f")
def robot_arm() -> Program:
    """The launcher does without a window, and has it start to learn sooner."""
    no_window = "import sys", "sys.modules['pyglet'] = type('', (), {'window': type('', (), {'Window': object})})"
    start = toy.write_launcher("final/main.py", *no_window, "import final.rl", "final.rl.MEMORY_CAPACITY = 2")
    return Program(start, steps=10)


@repository("stefanbo92/A3C-Continuous", "ffc98318b3")
def asynchronous_pendulum() -> Program:
    no_screen = "import gym.envs.classic_control as envs", "envs.PendulumEnv.render = lambda *_, **__: None"
    return Program(toy.write_launcher("a3c.py", *no_screen), steps=30)


@repository("awjuliani/Meta-RL", "8e881d37ad")
def learning_to_explore() -> Program:
    afresh = {"load_model = True": "load_model = False", "train = False": "train = True"}
    return Program(toy.write_configured("A3C-Meta-Context.ipynb", afresh), steps=120)


@repository("coreylynch/async-rl", "1741d52ce1")
def asynchronous_atari() -> Program:
    options = "--num_concurrent 2 --show_training=False --network_update_frequency 4 --resized_width 24"
    return Program(f"async_dqn.py {options} --summary_dir made --checkpoint_dir made", steps=24)


@repository("uidilr/ppo_tf", "222f3c53a7")
def clipped_policy() -> Program:
    return Program("main.py", steps=70)


@repository("hardmaru/WorldModelsExperiments", "fd982b9691")
def world_models() -> Program:
    with contextlib.chdir("carracing"):
        codes, actions = toy.floats(2, 8, 10, 32), toy.floats(8, 10, 3)
        np.savez(toy.made_room_for("series/series.npz"), mu=codes[0], logvar=codes[1], action=actions)
        sizes = {"max_seq_len=999": "max_seq_len=9", "batch_size=100": "batch_size=4"}
        return Program(toy.write_configured("rnn_train.py", sizes), "carracing", steps=6)


@repository("google-research/batch-ppo", "3d09705977")
def agents_in_the_graph() -> Program:
    return Program("-m agents.scripts.train --logdir made --config pendulum --noenv_processes", steps=8)
