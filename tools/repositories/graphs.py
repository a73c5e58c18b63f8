"""Networks on graphs."""

import contextlib
import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
import yaml

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


def _citations(prefix: str, nodes: int) -> None:
    """The files of the Planetoid data sets. The last twenty nodes are for testing."""
    features = scipy.sparse.csr_matrix((toy.floats(nodes, 12) < 0.5).astype(np.float32))
    labels = np.eye(3, dtype=np.int32)[chance.randint(3, size=nodes)]
    for part, rows in ("", slice(20)), ("all", slice(-20)), ("t", slice(-20, None)):
        toy.write_pickle(f"{prefix}.{part}x", features[rows])
        toy.write_pickle(f"{prefix}.{part}y", labels[rows])
    toy.write_pickle(f"{prefix}.graph", {node: [(node + 1) % nodes, (node + 7) % nodes] for node in range(nodes)})
    toy.write_lines(f"{prefix}.test.index", range(nodes - 20, nodes))


@repository("tkipf/gae", "0ebbe9b9a8")
def graph_autoencoder() -> Program:
    _citations("gae/data/ind.cora", 200)
    return Program("train.py --model gcn_vae --dropout 0.1", folder="gae")


@repository("PetarV-/GAT", "5af87e7fce")
def graph_attention() -> Program:
    _citations("data/ind.cora", 540)
    return Program("execute_cora_sparse.py")


@repository("VeritasYin/STGCN_IJCAI-18", "747007ab01")
def traffic_convolutions() -> Program:
    distances = 1000 * toy.floats(5, 5)
    np.savetxt("dataset/PeMSD7_W_5.csv", distances + distances.T, delimiter=",")
    np.savetxt("dataset/PeMSD7_V_5.csv", 60 * toy.floats(44 * 288, 5), fmt="%.1f", delimiter=",")
    return Program("main.py --n_route 5 --batch_size 4")


@repository("liyaguang/DCRNN", "602afd9d76")
def diffusion_recurrence() -> Program:
    for part in "train", "val", "test":
        np.savez(toy.made_room_for(f"data/METR-LA/{part}.npz"), x=toy.floats(8, 2, 5, 2), y=toy.floats(8, 2, 5, 2))
    toy.write_pickle("data/sensor_graph/adj_mx.pkl", [list("abcde"), {}, toy.floats(5, 5)])
    settings = yaml.safe_load(Path("data/model/dcrnn_la.yaml").read_text())
    settings["data"].update(batch_size=2, test_batch_size=2, val_batch_size=2)
    settings["model"].update(horizon=2, seq_len=2, num_nodes=5, rnn_units=4, num_rnn_layers=1)
    Path("made.yaml").write_text(yaml.safe_dump(settings))
    return Program("dcrnn_train.py --config_filename made.yaml")


@repository("tkipf/keras-gcn", "eb89564a0e")
def graph_convolutions_on_keras() -> Program:
    papers = (f"{paper} 1 {toy.joined(chance.randint(2, size=9))} topic{paper % 3}" for paper in range(1500))
    toy.write_lines("kegra/data/cora/cora.content", papers)
    toy.write_lines("kegra/data/cora/cora.cites", (f"{paper} {chance.randint(1500)}" for paper in range(1500)))
    return Program("train.py", folder="kegra")


@repository("mdeff/cnn_graph", "c4d2c75d18")
def spectral_filters() -> Program:
    return Program("usage.ipynb")


@repository("suanrong/SDNE", "ad599a52ef")
def deep_network_embedding() -> Program:
    toy.write_lines("GraphData/ca-Grqc.txt", ["100 100", *(f"{node} {(node * 7 + 1) % 100}" for node in range(100))])
    return Program("main.py -c config/ca-grqc.ini", steps=10)


@repository("matenure/FastGCN", "b8e6e6412d")
def sampled_convolutions() -> Program:
    return Program("pubmed_inductive_appr2layers.py --dataset cora")


@repository("tkipf/gcn", "39a4089fe7")
def graph_convolutions() -> Program:
    return Program("train.py", folder="gcn")


@repository("williamleif/GraphSAGE", "a0fdef95dc")
def sampled_neighbours() -> Program:
    nodes = [{"id": node, "val": node < 4, "test": node > 35} for node in range(40)]
    links = [{"source": node, "target": (node + hop) % 40} for node in range(40) for hop in (1, 5, 9)]
    toy.change_json("made-G.json", directed=False, multigraph=False, graph={}, nodes=nodes, links=links)
    toy.change_json("made-id_map.json", **{str(node): node for node in range(40)})
    toy.change_json("made-class_map.json", **{str(node): node % 4 for node in range(40)})
    toy.write_array("made-feats.npy", toy.floats(40, 6))
    options = "--model graphsage_maxpool --batch_size 4 --samples_1 2 --samples_2 2 --validate_batch_size 2"
    return Program(f"-m graphsage.supervised_train --train_prefix ./made {options}", steps=6)


@repository("hwwang55/GraphGAN", "3f1c3f7db6")
def graph_gan() -> Program:
    for part, hop in ("train", 1), ("test", 2), ("test_neg", 5):
        toy.write_lines(f"data/link_prediction/CA-GrQc_{part}.txt", (f"{n} {(n + hop) % 12}" for n in range(12)))
    vectors = (f"{node} {toy.joined(toy.floats(50) / 5)}" for node in range(12))
    toy.write_lines("pre_train/link_prediction/CA-GrQc_pre_train.emb", ["12 50", *vectors])
    for folder in "cache", "results/link_prediction":
        Path(folder).mkdir(parents=True)
    start = toy.write_launcher(
        "graph_gan.py", "import os, sys", "os.chdir('src/GraphGAN')", "sys.path[:0] = '.', '../..'"
    )
    return Program(start, steps=20)


@repository("benedekrozemberczki/GEMSEC", "0938a6c236")
def embedding_with_clusters() -> Program:
    toy.write_lines("made.csv", ["node_1,node_2", *(f"{n},{(n + hop) % 20}" for n in range(20) for hop in (1, 3))])
    return Program("src/embedding_clustering.py --input made.csv --random-walk-length 12 --cluster-number 3")


@repository("mims-harvard/decagon", "86ff6b1423")
def side_effects() -> Program:
    return Program("main.py")


@repository("lehaifeng/T-GCN", "219a2346f5")
def traffic_cells() -> Program:
    folder = "T-GCN/T-GCN-TensorFlow"
    toy.write_lines(f"{folder}/data/los_adj.csv", (toy.joined(row, ",") for row in toy.floats(5, 5)))
    toy.write_table(f"{folder}/data/los_speed.csv", **{f"road{number}": toy.floats(300) for number in range(5)})
    return Program("main.py --gru_units 4", folder)


@repository("yao8839836/text_gcn", "962223652e")
def graph_of_documents() -> Program:
    _citations("data/ind.mr", 60)
    toy.write_pickle("data/ind.mr.adj", scipy.sparse.csr_matrix(toy.floats(60, 60) * (toy.floats(60, 60) < 0.1)))
    toy.write_lines("data/mr.train.index", range(30))
    return Program("train.py mr")


@repository("Ruiqi-Hu/ARGA", "a970fa583d")
def adversarial_graph_autoencoder() -> Program:
    _citations("ARGA/arga/data/ind.cora", 540)
    return Program("run.py", folder="ARGA/arga", steps=9)


@repository("zhengchuanpan/GMAN", "45ed232f4e")
def traffic_attention() -> Program:
    """Writing its table of speeds would need PyTables."""
    toy.write_lines("PeMS/made.txt", ["5 4", *(f"{node} {toy.joined(toy.floats(4))}" for node in range(5))])
    table = (
        "pandas.DataFrame(numpy.arange(600.).reshape(120, 5) % 17, pandas.date_range('2017', periods=120, freq='5min'))"
    )
    with contextlib.chdir("PeMS"):
        launcher = toy.write_launcher("train.py", "import numpy, pandas", f"pandas.read_hdf = lambda _: {table}")
    return Program(f"{launcher} --SE_file made.txt --P 3 --Q 3 --K 2 --d 2 --batch_size 4", folder="PeMS")


@repository("Jhy1993/HAN", "71bac29a07")
def heterogeneous_attention() -> Program:
    """The path of its data is a constant."""
    links = {name: np.eye(30) + (toy.floats(30, 30) < 0.2) for name in ("PAP", "PLP")}
    parts = {f"{name}_idx": 10 * place + np.arange(10) for place, name in enumerate(("train", "val", "test"))}
    papers = {"label": np.eye(3)[np.arange(30) % 3], "feature": toy.floats(30, 6)}
    scipy.io.savemat("ACM3025.mat", links | parts | papers)
    Path("pre_trained/acm").mkdir(parents=True, exist_ok=True)
    reader = "scipy.io.loadmat = lambda path, read=scipy.io.loadmat: read('ACM3025.mat')"
    return Program(toy.write_launcher("ex_acm3025.py", "import scipy.io", reader))


@repository("thunlp/OpenNE", "7b86f4ca25")
def network_embeddings() -> Program:
    data = "--input ../data/karate/karate.edgelist --graph-format edgelist --output made.txt"
    return Program(f"-m openne --method line {data} --representation-size 8", folder="src")


@repository("THUDM/GATNE", "e003ea7b3a")
def multiplex_embeddings() -> Program:
    return Program("src/main.py --input data/example --dimensions 8 --num-walks 2 --num-workers 2")


@repository("abojchevski/graph2gauss", "240248289d")
def gaussian_embeddings() -> Program:
    links = toy.floats(80, 80) < 0.12
    np.fill_diagonal(links, False)
    arrays: dict[str, Any] = {"labels": chance.randint(3, size=80)}
    for name, dense in ("adj", links), ("attr", toy.floats(80, 12) < 0.4):
        matrix = scipy.sparse.csr_matrix(dense.astype(np.float32))
        arrays |= {f"{name}_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
    np.savez("data/cora_ml.npz", **arrays)
    return Program("example.ipynb")


@repository("aravindsankar28/DySAT", "777f290dce")
def dynamic_attention() -> Program:
    return Program("train.py --time_steps 3 --base_model DySAT --model default --dataset Enron_new")


@repository("samihaija/mixhop", "af9866ae49")
def mixed_neighbourhoods() -> Program:
    _citations("made/ind.cora", 600)
    options = "--dataset_dir=made --dataset_name=ind.cora --adj_pows=0,1,2 --hidden_dims_csv=6 --num_validate_nodes=50"
    return Program(f"mixhop_trainer.py {options}", steps=6)


@repository("klicperajo/ppnp", "394425a9ee")
def personalized_propagation() -> Program:
    return Program("simple_example_tensorflow.ipynb", steps=6)


@repository("ZichaoHuang/TransE", "d22610cb9d")
def translated_embeddings() -> Program:
    for kind, count in ("entity", 30), ("relation", 3):
        toy.write_lines(f"data/FB15k/{kind}2id.txt", (f"{kind[0]}{n}\t{n}" for n in range(count)))
    for part in "train", "valid", "test":
        toy.write_lines(f"data/FB15k/{part}.txt", (f"e{n % 30}\te{chance.randint(30)}\tr{n % 3}" for n in range(80)))
    return Program("main.py --embedding_dim 8 --batch_size 16 --n_generator 2", folder="src", steps=6)


@repository("1049451037/GCN-Align", "4fc90c438e")
def aligned_entities() -> Program:
    for side in 1, 2:
        own = range(30 * side - 30, 30 * side)
        toy.write_lines(f"data/made/ent_ids_{side}", (f"{n}\te{n}" for n in own))
        attributes = (f"e{n}\t" + toy.joined(range(n * 50, n * 50 + 90), "\t") for n in own)
        toy.write_lines(f"data/made/training_attrs_{side}", attributes)
        toy.write_lines(f"data/made/triples_{side}", (f"{n}\t{n % 3}\t{chance.choice(own)}" for n in [*own, *own]))
    toy.write_lines("data/made/ref_ent_ids", (f"{n}\t{n + 30}" for n in range(30)))
    return Program("train.py --lang made --se_dim 8 --ae_dim 8")


@repository("danielzuegner/netgan", "b0d2679978")
def generated_walks() -> Program:
    return Program("demo.ipynb", steps=5)


@repository("divelab/lgcn", "391ba1c0d2")
def largest_neighbours() -> Program:
    return Program("main.py --batch_size 200 --center_num 100 --k 2")


@repository("deezer/linear_graph_autoencoders", "5a092ca291")
def linear_autoencoders() -> Program:
    _citations("data/ind.cora", 200)
    return Program("train.py --model=linear_vae --dataset=cora --task=link_prediction", folder="linear_gae")


@repository("Eilene/GWNN", "edcfcb5591")
def graph_wavelets() -> Program:
    """It only evaluates the checkpoint that comes with it."""
    return Program("train.py", folder="GraphWaveletNetwork")


@repository("danielzuegner/nettack", "da8ec64b24")
def attacked_graphs() -> Program:
    return Program("demo.ipynb", steps=6)


@repository("thunlp/CANE", "a0e7e7802c")
def contextual_nodes() -> Program:
    toy.write_lines("datasets/made/data.txt", (toy.sentence() for _ in range(30)))
    toy.write_lines("code/temp/graph.txt", (f"{n % 30}\t{(7 * n + 1) % 30}" for n in range(140)))
    return Program("train.py --dataset made --rho 1.0,0.3,0.3", folder="code", steps=3)


@repository("tadpole/DHNE", "2057b24726")
def hyperedges() -> Program:
    return Program("src/hypergraph_embedding.py --data_path data/GPS --save_path result/GPS -s 16 16 16")


@repository("daiquocnguyen/ConvKB", "0befa12fad")
def convolutional_knowledge() -> Program:
    folder = "ConvKB_tf/data/made"
    for part in "train", "valid", "test":
        toy.write_lines(f"{folder}/{part}.txt", (f"e{n % 20}\tr{n % 3}\te{chance.randint(20)}" for n in range(40)))
    for kind, count in ("entity", 20), ("relation", 3):
        toy.write_lines(f"{folder}/{kind}2id.txt", (f"{kind[0]}{number}\t{number}" for number in range(count)))
        toy.write_lines(f"{folder}/{kind}2vec50.init", map(toy.joined, toy.floats(count, 50)))
    return Program("train.py --name made --num_filters 8 --batch_size 8", "ConvKB_tf")


@repository("microsoft/gated-graph-neural-network-samples", "72ed949cfa")
def gated_molecules() -> Program:
    chain = [[atom, atom % 2 + 1, atom + 1] for atom in range(4)]
    molecules = [
        {"graph": chain, "targets": [[chance.rand()]], "node_features": np.eye(5)[chance.permutation(5)].tolist()}
        for _ in range(8)
    ]
    for part in "train", "valid":
        toy.write_lines(f"molecules_{part}.json", [json.dumps(molecules)])
    return Program("chem_tensorflow_sparse.py")


@repository("snowkylin/line", "4cdfa7ada9")
def line() -> Program:
    graph = (
        "import networkx",
        "graph = networkx.Graph()",
        "graph.add_weighted_edges_from((n % 40, n * 7 % 37, n % 5 + 1) for n in range(90))",
        "networkx.read_gpickle = lambda name: graph",  # Each version of NetworkX pickles a graph in its own way.
    )
    return Program(toy.write_launcher("line.py", *graph))


@repository("huangwb/AS-GCN", "4aa6e7d51c")
def adaptive_sampling() -> Program:
    return Program("run_pubmed.py --dataset cora")


@repository("amin-salehi/GATE", "30af474257")
def attention_autoencoder() -> Program:
    return Program("transductive_classifier.py")


@repository("IBM/Graph2Seq", "dfe1c904f4")
def graph_to_sequence() -> Program:
    return Program("run_model.py train -hidden_layer_dim 8", "main")


@repository("shenweichen/GraphEmbedding", "7e26f8a")
def embedding_library() -> Program:
    """Its later commits are for TensorFlow 2. Its README has the package installed."""
    Path("examples/ge").symlink_to("../ge")
    return Program("line_wiki.py", "examples")


@repository("lizi-git/ASNE", "f5eddc07de")
def attributed_networks() -> Program:
    toy.write_lines("made/attr_info.txt", (f"{node} 2_{node % 2} 3_{node % 5}" for node in range(40)))
    toy.write_lines("made/doublelink.edgelist", (toy.joined(chance.randint(40, size=2)) for _ in range(600)))
    toy.write_lines("made/test_pairs.txt", (f"{node} {node + 1} {node % 2}" for node in range(20)))
    return Program("SNE_runner.py --data_path made/")


@repository("mengzaiqiao/CAN", "c833a8f046")
def coembedding() -> Program:
    return Program("train.py --dataset cora", steps=3)


@repository("librahu/HeGAN", "e6b69bb701")
def heterogeneous_adversary() -> Program:
    return Program("he_gan.py", "code")


@repository("cszhangzhen/ANRL", "c24bf13ca8")
def neighbour_autoencoder() -> Program:
    features = map(toy.joined, chance.randint(2, size=(3312, 12)))
    toy.write_lines("graph/citeseer.feature", ["3312 12", *features])
    return Program("main.py --feaDims 12 --walk_length 12 --num_walks 1")


@repository("StephanieWyt/RDGCN", "5f6b9703d2")
def dual_graphs() -> Program:
    for side, first in (1, 0), (2, 2000):
        toy.write_lines(f"data/ja_en/ent_ids_{side}", (f"{first + n}\tname" for n in range(2000)))
        triples = ([first + n % 2000, chance.randint(20), first + chance.randint(2000)] for n in range(4000))
        toy.write_lines(f"data/ja_en/triples_{side}", (toy.joined(triple, "\t") for triple in triples))
    toy.write_lines("data/ja_en/ref_ent_ids", (f"{n}\t{n + 2000}" for n in range(100)))
    toy.write_lines("data/ja_en/ja_vectorList.json", [(toy.floats(4000, 300) - 0.5).tolist()])
    return Program("main.py")


@repository("hwwang55/GCN-LPA", "21df23afee")
def label_propagation() -> Program:
    return Program("main.py", "src")


@repository("ZW-ZHANG/RobustGCN", "d4cb3346b4")
def gaussian_convolutions() -> Program:
    return Program("src/train.py --dataset cora")


@repository("xwhan/DeepPath", "b697c14364")
def deep_path() -> Program:
    facts = [(f"e{one}", f"r{step}", f"e{(one + step) % 20}") for one in range(20) for step in (1, 3, 7)]
    for kind, count in ("entity", 20), ("relation", 8):
        toy.write_lines(f"NELL-995/{kind}2id.txt", (f"{kind[0]}{number} {number}" for number in range(count)))
        toy.write_lines(f"NELL-995/{kind}2vec.bern", map(toy.joined, toy.floats(count, 100)))
    toy.write_lines("NELL-995/kb_env_rl.txt", (f"{head} {tail} {relation}" for head, relation, tail in facts))
    toy.write_lines("NELL-995/tasks/r4/graph.txt", map(toy.joined, facts))
    toy.write_lines("NELL-995/tasks/r4/train_pos", (f"e{one} e{one + 4} r4" for one in range(10)))
    return Program("sl_policy.py r4", folder="scripts")


@repository("gaoghc/DANE", "7cd61deeae")
def attributed_embedding() -> Program:
    """It asks nvidia-smi for a free GPU."""
    toy.write_lines("Database/cora/group.txt", (f"{node} {node % 3}" for node in range(120)))
    toy.write_lines(
        "Database/cora/features.txt", (f"{node} {toy.joined(toy.floats(9).round())}" for node in range(120))
    )
    for name in "edges", "walks":
        toy.write_lines(f"Database/cora/{name}.txt", map(toy.joined, chance.randint(120, size=(400, 2))))
    return Program(
        toy.write_launcher("script_cora.py", "from Utils import gpu_info", "gpu_info.get_free_gpu = lambda: ('', 0)")
    )


@repository("shehzaadzd/MINERVA", "d2f44ad7b4")
def walks_to_answers() -> Program:
    data = "datasets/data_preprocessed/umls"
    options = "--base_output_dir made --path_length 2 --hidden_size 8 --embedding_size 8 --batch_size 4"
    start = toy.write_launcher("code/model/trainer.py")  # In place of the PYTHONPATH that its run.sh sets.
    return Program(f"{start} --data_input_dir {data}/ --vocab_dir {data}/vocab {options}", steps=8)


@repository("malllabiisc/ConfGCN", "077489c616")
def confident_convolutions() -> Program:
    _citations("data/ind.cora", 540)
    Path("log").mkdir()
    return Program("conf_gcn.py -data cora")


@repository("thunlp/TensorFlow-TransX", "0afccb5b01")
def translated_entities() -> Program:
    triples = (toy.joined([*chance.randint(14951, size=2), number % 1345]) for number in range(4000))
    toy.write_lines("data/FB15K/train2id.txt", [4000, *triples])
    subprocess.run(["sh", "make.sh"], check=True, capture_output=True)
    return Program("transE.py")


@repository("MichSchli/RelationPrediction", "98dcdf4eaa")
def relational_convolutions() -> Program:
    settings = Path("settings/gcn_block.exp").read_text().replace("=500", "=20").replace("Functions=100", "Functions=4")
    Path("made.exp").write_text(settings.replace("=30000", "=20"))
    start = toy.write_launcher("code/train.py", "import sys", "sys.path[:0] = 'code', 'code/optimization'")
    return Program(f"{start} --settings made.exp --dataset data/Toy")


@repository("malllabiisc/HyTE", "96fc3498d3")
def facts_in_time() -> Program:
    facts = [f"{chance.randint(90)} {n % 3} {chance.randint(90)} {1900 + n % 90}-##-## 1995-##-##" for n in range(400)]
    for name in "train", "valid", "triple2id":
        toy.write_lines(f"data/yago/large/{name}.txt", facts)
    toy.write_lines("data/yago/large/entity2id.txt", range(90))
    toy.write_lines("data/yago/large/relation2id.txt", range(3))
    return Program("time_proj.py -name made -batch 50 -inp_dim 8")


@repository("nju-websoft/RSN", "8025dd0ab6")
def skipping_paths() -> Program:
    for part in "train", "valid", "test":
        toy.write_lines(f"data/FB15k/{part}.txt", (f"e{n % 30}\te{chance.randint(30)}\tr{n % 9}" for n in range(90)))
    toy.write_lines("data/FB15k/entity2id.txt", (f"e{n}\t{n}" for n in range(30)))
    toy.write_lines("data/FB15k/relation2id.txt", (f"r{n}\t{n}" for n in range(9)))
    paths = chance.randint(9, size=(300, 7))  # Its download has these, and the notebook cannot make them.
    rows = (toy.joined([n, *path], ",") for n, path in enumerate([range(7), *paths]))
    toy.write_lines("data/FB15k/paths_0.7_0.5", rows)
    sizes = {"2048*5": "12", "batch_size = 2048": "batch_size = 64", "hidden_size = 256": "hidden_size = 8"}
    return Program(toy.write_configured("RSN4KGC.ipynb", sizes), steps=8)


@repository("StephanieWyt/HGCN-JE-JR", "d2621e017c")
def entities_and_relations() -> Program:
    for side in 0, 1:
        toy.write_lines(f"data/zh_en/ent_ids_{side + 1}", range(100 * side, 100 * side + 100))
        ends = chance.randint(100, size=300) + 100 * side
        facts = (f"{n % 100 + 100 * side}\t{n % 4 + 4 * side}\t{end}" for n, end in enumerate(ends))
        toy.write_lines(f"data/zh_en/triples_{side + 1}", facts)
    toy.write_lines("data/zh_en/ref_ent_ids", (f"{n}\t{n + 100}" for n in range(100)))
    toy.write_lines("data/zh_en/ref_r_ids", (f"{n}\t{n + 4}" for n in range(4)))
    toy.write_lines("data/zh_en/zh_vectorList.json", [toy.floats(200, 300).tolist()])
    return Program("main.py")


@repository("deezer/gravity_graph_autoencoders", "e27e5ef7c3")
def gravity() -> Program:
    toy.write_lines("data/cora.cites", (f"{n % 80}\t{chance.randint(80)}" for n in range(400)))
    return Program("train.py --model=gravity_gcn_vae --dataset=cora --task=task_1", "gravity_gae")


@repository("nju-websoft/BootEA", "9861465e81")
def bootstrapped_alignment() -> Program:
    for side in 0, 1:
        ends = chance.randint(200, size=600) + 200 * side
        facts = (f"{n % 200 + 200 * side}\t{n % 4 + 4 * side}\t{end}" for n, end in enumerate(ends))
        toy.write_lines(f"code/made/triples_{side + 1}", facts)
    for name, entities in ("sup", range(60)), ("ref", range(60, 200)):
        toy.write_lines(f"code/made/{name}_ent_ids", (f"{n}\t{n + 200}" for n in entities))
    script = toy.write_configured(
        "code/BootEA.py", {"def train(": "P.batch_size, P.nums_threads = 200, 2\n\n\ndef train("}
    )
    return Program(f"{Path(script).name} made/", "code", steps=6)


@repository("hwwang55/PathCon", "55cbf5a112")
def relational_paths() -> Program:
    return Program("main.py --dataset DDB14 --max_path_len 2 --context_hops 2 --neighbor_samples 4", "src")


@repository("CRIPAC-DIG/TextING", "afbeca7b6e")
def graphs_of_words() -> Program:
    sizes = chance.randint(3, 8, size=12)
    links = [scipy.sparse.csr_matrix(np.ones((size, size))) for size in sizes]
    words, classes = [toy.floats(size, 300).tolist() for size in sizes], np.eye(2)[np.arange(12) % 2]
    for part, end in ("", 8), ("t", 4), ("all", 12):
        for name, values in ("x_adj", links), ("x_embed", words), ("y", classes):
            toy.write_pickle(f"data/ind.mr.{part}{name}", values[:end])
    return Program("train.py --batch_size 4")


@repository("liqimai/gcn", "3b30a2d35c")
def deeper_insights() -> Program:
    return Program("train.py")
