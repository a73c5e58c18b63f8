"""Physics, medicine, time series and learning algorithms."""

import gzip
import pickle
import shutil
from pathlib import Path

import numpy as np
import scipy.io
import yaml

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


@repository("cbfinn/maml", "a7f45f1bcd")
def meta_learning() -> Program:
    command = "main.py --datasource=sinusoid --logdir=logs/sine --norm=None --metatrain_iterations=4"
    return Program(command, demo=f"{command} --train=False")


@repository("deepmind/dnc", "d3d94b3b1f")
def neural_computer() -> Program:
    return Program("train.py --hidden_size 8 --memory_size 4 --word_size 4 --batch_size 2 --checkpoint_dir made")


@repository("jsyoon0823/TimeGAN", "8f6181cb9b")
def time_gan() -> Program:
    options = "--data_name stock --seq_len 5 --module gru --hidden_dim 4 --num_layer 2 --iteration 1 --batch_size 4"
    return Program(f"main_timegan.py {options}", steps=7)


@repository("clinicalml/cfrnet", "e5080335b1")
def counterfactual_regression() -> Program:
    treated = chance.randint(2, size=(60, 1)).astype(float)
    factual, counterfactual = chance.rand(2, 60, 1)
    np.savez(toy.made_room_for("made/trial.npz"), x=chance.rand(60, 5, 1), t=treated, yf=factual, ycf=counterfactual)
    options = "--datadir made/ --dataform trial.npz --outdir made --dim_in 8 --dim_out 8 --batch_size 20 --imb_fun wass"
    return Program(f"cfr_net_train.py {options} --val_part 0.3", steps=6)


@repository("lilianweng/stock-rnn", "56d16c557f")
def stock_prices() -> Program:
    for symbol in "AAA", "BBB":
        toy.write_table(f"data/{symbol}.csv", Close=50 + chance.randn(200).cumsum())
    companies: dict[str, list] = {"Symbol": ["AAA", "BBB"], "Sector": ["Food", "Tools"], "Market Cap": [1.5, 2.5]}
    toy.write_table("data/constituents-financials.csv", **companies)
    options = "--stock_count 2 --embed_size 3 --num_steps 5 --lstm_size 8 --batch_size 16 --sample_size 1"
    return Program(f"main.py --train {options}")


@repository("maziarraissi/DeepHPMs", "7b579dbdcf")
def hidden_physics() -> Program:
    return Program("KdV_Same.py", folder="Codes")


@repository("ratschlab/RGAN", "f41731b965")
def recurrent_gan() -> Program:
    options = "--data sine --num_samples 60 --seq_length 6 --hidden_units_g 4 --hidden_units_d 4 --batch_size 4"
    return Program(f"experiment.py --identifier made {options}", steps=6)


@repository("jsyoon0823/GAIN", "ed53e6d0be")
def adversarial_imputation() -> Program:
    return Program("main_letter_spam.py --data_name spam --batch_size 16 --iterations 2", steps=5)


@repository("maziarraissi/PINNs", "932f50a2d8")
def physics_informed() -> Program:
    return Program("Burgers.py", folder="appendix/continuous_time_identification (Burgers)")


@repository("guillaume-chevalier/LSTM-Human-Activity-Recognition", "5864e44a4c")
def activity_recognition() -> Program:
    toy.write_lines("data/UCI HAR Dataset.zip", [])
    for part in "train", "test":
        folder = f"data/UCI HAR Dataset/{part}"
        toy.write_lines(f"{folder}/y_{part}.txt", [*range(1, 7)] * 3)
        for signal in (f"{kind}_{axis}" for kind in ("body_acc", "body_gyro", "total_acc") for axis in "xyz"):
            toy.write_lines(f"{folder}/Inertial Signals/{signal}_{part}.txt", map(toy.joined, toy.floats(18, 4)))
    return Program("LSTM.ipynb")


@repository("hardmaru/write-rnn-tensorflow", "c9423a1adf")
def handwriting() -> Program:
    strokes = chance.randint(-20, 20, (40, 12, 3), dtype=np.int16)
    strokes[..., 2] %= 2
    toy.write_pickle("data/strokes_training_data.cpkl", list(strokes))
    command = "train.py --rnn_size 8 --batch_size 4 --seq_length 3 --num_mixture 2 --num_epochs 1"
    return Program(command, steps=6, demo="sample.py --sample_length 3")


@repository("jaungiers/LSTM-Neural-Network-for-Time-Series-Prediction", "da44411c91")
def series_on_keras() -> Program:
    return Program("run.py", steps=3)


@repository("maziarraissi/FBSNNs", "f0a14d1b03")
def stochastic_equations() -> Program:
    return Program("AllenCahn20D.py", steps=3)


@repository("jsyoon0823/GANITE", "e2997317d5")
def treatment_effects() -> Program:
    rows = np.hstack([toy.floats(400, 30), chance.choice([5, 9999], (400, 2))])
    np.savetxt(toy.made_room_for("data/Twin_data.csv"), rows, delimiter=",", header="twins")
    return Program("main_ganite.py --iteration 2", steps=8)


@repository("BethanyL/DeepKoopman", "20a9f2a1e5")
def koopman_operators() -> Program:
    for part in "train1", "train2", "train3", "val":
        toy.write_lines(f"data/Pendulum_{part}_x.csv", (toy.joined(row, ",") for row in toy.floats(51 * 130, 2)))
    return Program("PendulumExperimentBestParams.py")


@repository("maziarraissi/HFM", "84e1bad477")
def hidden_fluid_mechanics() -> Program:
    fields = {f"{name}_star": toy.floats(20, 6) for name in "UVPC"}
    places = {"t_star": toy.floats(6, 1), "x_star": toy.floats(20, 1), "y_star": toy.floats(20, 1)}
    scipy.io.savemat(toy.made_room_for("Data/Cylinder2D.mat"), fields | places)
    return Program("Cylinder2D.py", folder="Source", steps=2)


@repository("chl8856/DeepHit", "53a199beec")
def survival_times() -> Program:
    """The later commits have a syntax error."""
    return Program("main_RandomSearch.py")


@repository("jsyoon0823/VIME", "996c58cf4c")
def masked_tables() -> Program:
    """Keras downloads the digits again unless they have the right checksum, so its reader is replaced."""
    digits = "numpy.random.RandomState(0).randint(256, size=(400, 4, 4)), numpy.arange(400) % 10"
    settings = "import numpy", "from keras.datasets import mnist", f"mnist.load_data = lambda: [({digits})] * 2"
    return Program(f"{toy.write_launcher('main_vime.py', *settings)} --label_data_rate 0.5", steps=6)


@repository("xiaochus/TrafficFlowPrediction", "dec8243eb4")
def traffic_flow() -> Program:
    return Program("train.py --model gru")


@repository("hzy46/TensorFlow-Time-Series-Examples", "92bb04eca2")
def time_series() -> Program:
    return Program("train_lstm.py")


@repository("maziarraissi/MultistepNNs", "80384a92e9")
def multistep_dynamics() -> Program:
    return Program("Lorenz.py")


@repository("jsyoon0823/INVASE", "c5cb78a0c0")
def variable_selection() -> Program:
    return Program("main_invase.py --train_no 200 --test_no 50 --batch_size 20 --critic_h_dim 8", steps=10)


@repository("AMLab-Amsterdam/CEVAE", "9081f863e2")
def causal_effects() -> Program:
    return Program("cevae_ihdp.py -reps 1")


@repository("cauchyturing/UCR_Time_Series_Classification_Deep_Learning_Baseline", "3ecc8971fa")
def classified_series() -> Program:
    for part in "TRAIN", "TEST":
        toy.write_lines(f"Adiac/Adiac_{part}", (toy.joined([n % 3, *toy.floats(12)], ",") for n in range(170)))
    return Program("FCN.py", steps=6)


@repository("ariseff/overcoming-catastrophic", "cab6d86654")
def elastic_weights() -> Program:
    toy.write_mnist("MNIST_data", 5400)
    return Program("experiment.ipynb", steps=6)


@repository("mp2893/medgan", "878e5a6030")
def patient_records() -> Program:
    toy.write_array("made.npy", (toy.floats(60, 12) < 0.3).astype(np.float32))
    options = "--n_pretrain_epoch 1 --pretrain_batch_size 6 --batch_size 6"
    return Program(f"medgan.py made.npy ./out {options}", steps=14)


@repository("illidanlab/T-LSTM", "9380f4b8af")
def time_aware_memory() -> Program:
    shutil.unpack_archive("Split0.tar.gz", filter="data")
    return Program("main.py 1 Split0 1e-3 1 1.0 8 4 ./made")


@repository("devsisters/pointer-network-tensorflow", "f3956d6786")
def pointed_tours() -> Program:
    options = "--min_data_length 4 --max_data_length 4 --train_num 40 --test_num 8 --hidden_dim 8 --batch_size 4"
    return Program(f"main.py {options}")


@repository("jsyoon0823/MRNN", "77227d49b9")
def imputed_series() -> Program:
    return Program("main_mrnn.py --iteration 2 --batch_size 8", steps=6)


@repository("tnakae/DAGMM", "3de2e9ab3a")
def anomalous_mixtures() -> Program:
    return Program("Example_DAGMM.ipynb")


@repository("maziarraissi/DeepVIV", "088ba29b93")
def vibrating_cylinders() -> Program:
    series = {f"{name}_structure": toy.floats(20, 1) for name in ("t", "eta", "lift", "drag")}
    scipy.io.savemat(toy.made_room_for("Data/VIV_displacement_lift_drag.mat"), series)
    return Program("VIV_structural_parameters.py")


@repository("claudiashi57/dragonnet", "2e51b24788")
def propensity_heads() -> Program:
    options = "--data_base_dir ../dat/ihdp/csv --knob dragonnet --output_base_dir made"
    return Program(f"-m experiment.ihdp_main {options}", folder="src", steps=6)


@repository("sjvasquez/handwriting-synthesis", "5f58984c3b")
def handwriting_from_text() -> Program:
    strokes = toy.floats(700, 8, 3)
    strokes[..., 2] = strokes[..., 2] > 0.8
    columns = {"x": strokes, "x_len": chance.randint(5, 9, 700), "c": chance.randint(1, 20, (700, 5))}
    for name, column in (columns | {"c_len": chance.randint(3, 6, 700)}).items():
        toy.write_array(f"data/processed/{name}.npy", column)
    return Program("rnn.py")


@repository("deepmind/learning-to-learn", "f3c1a8d176")
def learned_optimizer() -> Program:
    return Program("train.py --problem=quadratic --num_steps=8 --unroll_length=4", steps=6)


@repository("kpchamp/SindyAutoencoders", "d50acb28cb")
def sparse_dynamics() -> Program:
    return Program("train_lorenz.ipynb", "examples/lorenz")


@repository("NetManAIOps/OmniAnomaly", "7fb0e0acf8")
def server_anomalies() -> Program:
    for part in "train", "test":
        toy.write_pickle(f"processed/machine-1-1_{part}.pkl", toy.floats(100, 38))
    toy.write_pickle("processed/machine-1-1_test_label.pkl", chance.randint(2, size=100))
    return Program("main.py --window_length=5 --rnn_num_hidden=8 --dense_dim=8 --nf_layers=2 --batch_size=8", steps=6)


@repository("shunyaoshih/TPA-LSTM", "598cfc90f7")
def temporal_patterns() -> Program:
    np.savetxt(toy.made_room_for("data/traffic3/traffic.txt.gz"), toy.floats(200, 4), delimiter=",")
    options = "--attention_len 8 --highway 8 --batch_size 4 --num_units 8 --num_layers 2 --learning_rate 1e-3"
    return Program(f"main.py --mode train --data_set traffic {options}")


@repository("carpedm20/NTM-tensorflow", "5376c35e88")
def turing_machine() -> Program:
    return Program("main.py --task copy --is_train True --max_length 2 --controller_dim 8 --checkpoint_dir made")


@repository("alialaradi/DeepGalerkinMethod", "5125ddc29c")
def option_prices() -> Program:
    return Program("blackScholesPDE_europeanCallOption.py")


@repository("khundman/telemanom", "3016440f59")
def telemetry() -> Program:
    """Its later commits are for TensorFlow 2."""
    settings = yaml.safe_load(Path("config.yaml").read_text()) | {"train": True, "predict": True, "l_s": 8}
    toy.write_lines("config.yaml", [yaml.safe_dump(settings)])
    for part in "train", "test":
        toy.write_array(f"data/{part}/P-1.npy", toy.floats(400, 25))
    return Program("run.py")


@repository("hkmztrk/DeepDTA", "a546a8433a")
def binding_affinity() -> Program:
    sizes = "--num_windows 4 --seq_window_lengths 8 --smi_window_lengths 4 --max_seq_len 60 --max_smi_len 30"
    data = "--dataset_path ../data/kiba/ --problem_type 1 --is_log 0 --log_dir logs/"
    return Program(f"run_experiments.py {sizes} --batch_size 8 --num_epoch 1 {data}", "source")


@repository("yoshall/GeoMAN", "c28b001521")
def sensor_attention() -> Program:
    shutil.copytree("sample_data", "data", dirs_exist_ok=True)
    toy.write_array("data/GeoMAN-12-6-global_attn_state.npy", toy.floats(130, 35, 19, 12))
    return Program("train_model.py")


@repository("akaraspt/deepsleepnet", "eb72f9b27a")
def sleep_stages() -> Program:
    for subject in range(3):
        night = toy.made_room_for(f"made/SC40{subject}1E0.npz")
        np.savez(night, x=toy.floats(100, 3000, 1), y=np.arange(100) % 5, fs=100.0)
    return Program("train.py --data_dir made --output_dir output --n_folds 3 --fold_idx 0", steps=2)


@repository("frankhan91/DeepBSDE", "9d4e332")
def backward_equations() -> Program:
    """Its later commits are for TensorFlow 2."""
    return Program("main.py")


@repository("Kyubyong/sudoku", "cb611230ad")
def sudoku() -> Program:
    games = (f"{toy.joined(chance.randint(10, size=81), '')},{'123456789' * 9}" for _ in range(40))
    toy.write_lines("made.csv", ["quizzes,solutions", *games])
    sizes = "hp.train_fpath, hp.num_blocks, hp.num_filters, hp.batch_size = 'made.csv', 3, 8, 4"
    return Program(toy.write_launcher("train.py", "from hyperparams import Hyperparams as hp", sizes))


@repository("maziarraissi/DeepTurbulence", "eb16daa6db")
def turbulence() -> Program:
    return Program("Turbulence_1D_diffusion_swish.py", "PINNs_Turbulence", steps=2)


@repository("PredictiveIntelligenceLab/GradientPathologiesPINNs", "93e752b0e3")
def gradient_pathologies() -> Program:
    return Program("Helmholtz2D.py", "Helmholtz")


@repository("RobRomijnders/LSTM_tsc", "dc3002ec51")
def series_classifier() -> Program:
    """Its later commits import a name that they lack."""
    for part in "TRAIN", "TEST":
        rows = (toy.joined([n % 3 + 1, *toy.floats(12)], ",") for n in range(200))
        toy.write_lines(f"made/ChlorineConcentration/ChlorineConcentration_{part}", rows)
    here = "tsc_model.load_data = lambda _, ratio, dataset, load=tsc_model.load_data: load('made', ratio, dataset)"
    return Program(toy.write_launcher("tsc_main.py", "import tsc_model", here))


@repository("ioanabica/Counterfactual-Recurrent-Network", "230ecca7cf")
def counterfactuals() -> Program:
    fewer = (
        "from utils import cancer_simulation as world",
        "world.get_confounding_params = lambda n, make=world.get_confounding_params, **more: make(n // 50, **more)",
    )
    return Program(toy.write_launcher("test_crn.py", *fewer))


@repository("ckyeungac/deep-knowledge-tracing-plus", "daf97bd1b1")
def knowledge_tracing() -> Program:
    return Program("main.py --dataset toy -hl 8 -lw1 0.003 -lw2 3.0 -lo 0.1")


@repository("Raocp/PINN-laminar-flow", "d34fc037f1")
def laminar_flow() -> Program:
    return Program("SteadyFlowCylinder_mixed.py", "PINN_steady", steps=3)


@repository("PredictiveIntelligenceLab/UQPINNs", "06933d6c36")
def adversarial_uncertainty() -> Program:
    return Program("ODE.py", "ODE")


@repository("chl8856/Dynamic-DeepHit", "b2e208f652")
def longitudinal_survival() -> Program:
    return Program("main.py")


@repository("MarkPKCollier/NeuralTuringMachine", "5644e3be24")
def stable_turing_machine() -> Program:
    toy.made_room_for("head_logs/made.p")
    return Program("run_tasks.py --experiment_name made --max_seq_len 4 --batch_size 4 --num_units 8")


@repository("batzner/indrnn", "8239a81910")
def independent_recurrence() -> Program:
    return Program("-m examples.addition_rnn")


@repository("snowkylin/ntm", "7db406826d")
def copying_machine() -> Program:
    """It builds one graph for each length, and its options take no numbers."""
    short = (
        "from argparse import ArgumentParser as Parser, Namespace",
        "Parser.parse_args = lambda self, parse=Parser.parse_args: parse(self, [], Namespace(max_seq_length=2))",
    )
    return Program(toy.write_launcher("copy_task.py", *short), steps=2)


@repository("AYLIEN/gan-intro", "441295e926")
def one_dimensional_gan() -> Program:
    return Program("gan.py --minibatch")


@repository("LiDan456/MAD-GANs", "3139a73a41")
def anomaly_gan() -> Program:
    toy.write_array("data/kdd99_train.npy", np.column_stack([toy.floats(6000, 34), np.zeros(6000)]))
    toy.change_json("experiments/settings/kdd99.txt", batch_size=8, hidden_units_g=8, hidden_units_d=8)
    return Program("RGAN.py --settings_file kdd99")


@repository("ageron/handson-ml", "b7051594af")
def hands_on() -> Program:
    return Program("14_recurrent_neural_networks.ipynb")


@repository("MorvanZhou/Tensorflow-Tutorial", "42dc32de53")
def painting_gan() -> Program:
    return Program("406_conditional_GAN.py", "tutorial-contents")


@repository("guillaume-chevalier/seq2seq-signal-prediction", "8939e55628")
def signal_prediction() -> Program:
    """Its later commits are for TensorFlow 2."""
    return Program("seq2seq.ipynb")


@repository("deepmind/neural-processes", "aca7e38ea6")
def neural_processes() -> Program:
    return Program("attentive_neural_process.ipynb")


@repository("una-dinosauria/human-motion-prediction", "b8f0cb5784")
def human_motion() -> Program:
    for subject in 1, 5, 6, 7, 8, 9, 11:
        for take in 1, 2:
            poses = (toy.joined(pose, ",") for pose in toy.floats(400, 99) * (np.arange(99) < 54))
            toy.write_lines(f"data/h3.6m/dataset/S{subject}/walking_{take}.txt", poses)
    return Program("src/translate.py --action walking --size 16 --seq_length_in 10 --seq_length_out 5 --use_cpu")


@repository("MaziarMF/deep-k-means", "3872869d0d")
def deep_k_means() -> Program:
    digits = {"data": toy.floats(256, 300), "label": chance.randint(1, 11, size=(1, 300))}
    digits["mldata_descr_ordering"] = np.array([["label", "data"]], object)
    scipy.io.savemat(toy.made_room_for("made/mldata/usps.mat"), digits)
    launcher = toy.write_launcher("dkm.py", "import os", "os.environ['SCIKIT_LEARN_DATA'] = 'made'")
    return Program(f"{launcher} -d USPS -p -s -c -e 1 -b 100", steps=8)


@repository("lululxvi/deepxde", "d112e6e445")
def differential_equations() -> Program:
    """Its later commits are for several frameworks."""
    return Program("-m examples.Poisson_Dirichlet_1d", steps=6)


@repository("shalini1194/SAKT", "98510c58e4")
def attentive_tracing() -> Program:
    for part in "train", "test":
        pupils = ([12, *(toy.joined(chance.randint(top, size=12), ",") for top in (9, 2))] for _ in range(40))
        toy.write_lines(f"2019-EDM/data/made/made_{part}.csv", (line for pupil in pupils for line in pupil))
    return Program("main1.py --dataset made --batch_size 8 --hidden_units 16 --num_steps 10", folder="2019-EDM")


@repository("nicola-decao/MolGAN", "cf8012b602")
def generated_molecules() -> Program:
    """Its data set is a pickle of RDKit's objects, so the launcher has the project make it."""
    for score, content in ("NP", {1: 0.5}), ("SA", [[0.5, 1]]):
        Path(f"data/{score}_score.pkl.gz").write_bytes(gzip.compress(pickle.dumps(content, 2)))
    toy.write_lines("made.smi", ("C" + toy.joined(chance.choice(list("CCNO"), 8), "") for _ in range(800)))
    making = (
        "data = SparseMolecularDataset()",
        "data.generate('made.smi')",
        "data.save('data/gdb9_9nodes.sparsedataset')",
        "from utils.trainer import Trainer",
        "Trainer.save = lambda self, folder: None",  # The script leaves the name of the folder to be filled in.
    )
    return Program(toy.write_launcher("example.py", "from utils.sparse_molecular_dataset import *", *making))


@repository("titu1994/LSTM-FCN", "0f258c740c")
def recurrent_and_convolutional_series() -> Program:
    for part in "TRAIN", "TEST":
        rows = (toy.joined([1 + row % 37, *toy.floats(176)], ",") for row in range(74))
        toy.write_lines(f"data/Adiac_{part}", rows)
    return Program("all_datasets_training.py")


@repository("fbadine/LSTNet", "7fcf07239e")
def long_and_short_patterns() -> Program:
    toy.write_lines("data/made.txt", (toy.joined(row, ",") for row in toy.floats(400, 3)))
    # Its author keeps these in another repository.
    toy.write_lines("util/model_util.py", ["LoadModel = SaveModel = SaveResults = SaveHistory = lambda *given: None"])
    toy.write_lines("util/Msglog.py", ["import logging", "LogInit = lambda name, *rest: logging.getLogger(name)"])
    sizes = "--CNNFilters=4 --GRUUnits=4 --skip=4 --window=24 --highway=4 --batchsize=16"
    return Program(f"main.py --data=data/made.txt {sizes}")


@repository("zhry10/PhyCNN", "106267e20f")
def seismic_response() -> Program:
    return Program(toy.write_configured("model/PhyCNN_exp_ag2utt.py", {".../": "data/"}))


@repository("ioanabica/Time-Series-Deconfounder", "0562d173b0")
def hidden_confounders() -> Program:
    return Program(toy.write_configured("main_time_series_deconfounder.py", {"(5000, 31)": "(500, 31)"}))


@repository("zhry10/PhyLSTM", "97ec7e449a")
def hysteresis() -> Program:
    series = {name: toy.floats(50, 12) for name in ("input_tf", "target_X_tf", "target_Xd_tf", "target_Xdd_tf")}
    scipy.io.savemat("data_boucwen.mat", {"time": np.arange(12.0), **series})
    return Program(toy.write_configured("model/PhyLSTM2.py", {".../": "./", "save_path=save_path": "save_path='made'"}))


@repository("AmeyaJagtap/XPINNs", "6202299d2c")
def decomposed_domains() -> Program:
    shutil.unpack_archive("XPINN_Code.zip")
    return Program("XPINN_2D_PoissonsEqn.py", "XPINN_Code/XPINN_Src")


@repository("PredictiveIntelligenceLab/PINNsNTK", "4633de244c")
def tangent_kernels() -> Program:
    return Program("PINNsNTK_Poisson1D.ipynb", steps=8)
