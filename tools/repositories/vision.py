"""Pictures: classifiers, detectors and segmenters."""

import contextlib
import itertools
import json
import shutil
from pathlib import Path

import h5py
import numpy as np
import scipy.io
from PIL import Image

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


@repository("wenxinxu/resnet-in-tensorflow", "8ba8d8905e")
def residual_network() -> Program:
    toy.write_cifar("cifar10_data/cifar-10-batches-py")
    toy.write_lines("cifar10_data/cifar-10-python.tar.gz", [])
    return Program("cifar10_train.py --num_residual_blocks 1 --train_batch_size 4 --validation_batch_size 4")


@repository("pumpikano/tf-dann", "a30039944e")
def domain_adaptation() -> Program:
    return Program("Blobs-DANN.ipynb")


@repository("davidsandberg/facenet", "096ed770f1")
def face_net() -> Program:
    for person in "abc":
        toy.write_pictures(f"made/faces/{person}/{{}}.png", 4, 20, 20)
    options = "--model_def models.dummy --image_size 16 --batch_size 4 --embedding_size 4 --epoch_size 9 --random_flip"
    folders = "--data_dir made/faces --logs_base_dir made/logs --models_base_dir made/models"
    return Program(f"src/train_softmax.py {folders} {options} --optimizer ADAM --max_nrof_epochs 1", steps=6)


@repository("naturomics/CapsNet-Tensorflow", "5b464caab3")
def capsules() -> Program:
    toy.write_mnist("data/mnist", 60000, 10000, packed=False)
    return Program("main.py --batch_size 2 --val_sum_freq 0", steps=3)


@repository("mrharicot/monodepth", "b76bee4bd1")
def depth_from_one_picture() -> Program:
    names = toy.write_pictures("made/{}.jpg", 4, 40, 40)
    toy.write_lines("made/pairs.txt", (toy.joined(pair) for pair in zip(names, reversed(names))))
    options = "--input_height 128 --input_width 128 --batch_size 1 --num_threads 2 --log_directory made"
    return Program(f"monodepth_main.py --data_path ./ --filenames_file made/pairs.txt {options}", steps=2)


@repository("MadryLab/mnist_challenge", "3ee3643c4a")
def adversarial_training() -> Program:
    toy.write_mnist("MNIST_data")
    toy.change_json("config.json", k=1, training_batch_size=4, num_eval_examples=8, eval_batch_size=4)
    return Program("train.py", steps=7, demo="pgd_attack.py")


@repository("zhixuhao/unet", "b45af4d458")
def segmentation_on_keras() -> Program:
    return Program("main.py", steps=2)


@repository("DrSleep/tensorflow-deeplab-lfov", "c9b8d17e3a")
def dilated_segmentation() -> Program:
    """Its file of shapes is replaced with that of a thin network."""
    filters = [[3, 3, 3, 4], *[[3, 3, 4, 4]] * 13, [1, 1, 4, 4], [1, 1, 4, 21]]
    shapes = {f"c{n}/{kind}": shape for n, sizes in enumerate(filters) for kind, shape in zip("wb", (sizes, sizes[3:]))}
    toy.write_pickle("util/net_skeleton.ckpt", list(shapes.items()))
    toy.write_checkpoint("made/thin.ckpt", shapes | {"Variable": [3]})
    toy.write_picture("made/picture.jpg", 40, 40)
    Image.new("L", (40, 40), 3).save("made/labels.png")
    toy.write_lines("made/list.txt", ["/picture.jpg /labels.png"] * 2)
    files = "--data_dir made --data_list made/list.txt --restore_from made/thin.ckpt"
    return Program(f"train.py {files} --input_size 33,33 --batch_size 2")


@repository("nlintz/TensorFlow-Tutorials", "d6bdab7df4")
def tutorials() -> Program:
    toy.write_mnist("MNIST_data", 5800)
    return Program("05_convolutional_net.py")


def _point_clouds(points: int) -> None:
    folder = "data/modelnet40_ply_hdf5_2048"
    toy.write_lines(f"{folder}/shape_names.txt", range(40))
    with h5py.File(f"{folder}/clouds.h5", "w") as file:
        file.update(data=toy.floats(24, points, 3) - 0.5, label=chance.randint(40, size=(24, 1), dtype="u1"))
    for part in "train", "test":
        toy.write_lines(f"{folder}/{part}_files.txt", [f"{folder}/clouds.h5"])


@repository("charlesq34/pointnet", "2618f72bc1")
def point_clouds() -> Program:
    _point_clouds(points=16)
    return Program("train.py --num_point 16 --batch_size 4 --max_epoch 1", demo="evaluate.py --num_point 16")


@repository("tinghuiz/SfMLearner", "65f71f10da")
def structure_from_motion() -> Program:
    for number, _ in enumerate(toy.write_pictures("made/drive/{}.jpg", 4, 96, 32)):
        toy.write_lines(f"made/drive/{number}_cam.txt", ["20,0,16,0,20,16,0,0,1"])
    toy.write_lines("made/train.txt", (f"drive {number}" for number in range(4)))
    return Program("train.py --dataset_dir made --img_height 32 --img_width 32 --batch_size 2", steps=3)


@repository("qqwweee/keras-yolo3", "e6598d13c7")
def object_detection() -> Program:
    """Six anchors select the tiny network, and a file of no weights leaves it as it was initialized."""
    shutil.copy("model_data/tiny_yolo_anchors.txt", "model_data/yolo_anchors.txt")
    with h5py.File("model_data/tiny_yolo_weights.h5", "w") as file:
        file.attrs["layer_names"] = []
    toy.write_lines("train.txt", (f"{name} 5,5,30,40,1" for name in toy.write_pictures("made/{}.jpg", 10, 48, 48)))
    return Program("train.py", steps=1)


@repository("sheng1993/Mask_RCNN", "0b4a1e705d")
def instance_masks() -> Program:
    """A copy of matterport/Mask_RCNN. Its sample for shapes is a notebook that downloads weights, so this stands in."""
    settings = "IMAGES_PER_GPU = 1; BACKBONE = 'resnet50'; TOP_DOWN_PYRAMID_SIZE = FPN_CLASSIF_FC_LAYERS_SIZE = 32"
    lines = [
        "import random, numpy, shapes",
        "from mrcnn.model import MaskRCNN",
        f"class Small(shapes.ShapesConfig): {settings}",
        "random.seed(0); numpy.random.seed(0)",
        "data = shapes.ShapesDataset(); data.load_shapes(4, 128, 128); data.prepare()",
        "MaskRCNN('training', Small(), 'logs').train(data, data, learning_rate=0.001, epochs=1, layers='heads')",
    ]
    toy.write_lines("samples/shapes/made_start.py", lines)
    return Program("made_start.py", "samples/shapes", steps=2)


@repository("jakeret/tf_unet", "0dcdf2ff1e")
def segmenting_circles() -> Program:
    return Program("scripts/launcher.py", steps=5)


@repository("taki0112/Densenet-Tensorflow", "08b6cb98c7")
def dense_blocks() -> Program:
    """The commit after this one multiplies a dimension by 0.5, which no release allowed."""
    toy.write_mnist("MNIST/MNIST_data")
    return Program("Densenet_MNIST.py", folder="MNIST", steps=1)


@repository("kratzert/finetune_alexnet_with_tensorflow", "669f32226a")
def finetuned_alexnet() -> Program:
    """The paths of its data are constants below /path/to."""
    pictures = toy.write_pictures("made/{}.png", 8, 30, 30)
    toy.write_lines("made.txt", (f"{name} {number % 2}" for number, name in enumerate(pictures * 16)))
    toy.write_pickle("bvlc_alexnet.npy", np.array({"conv1": [0.01 * toy.floats(11, 11, 3, 96), toy.floats(96)]}))
    settings = (
        "import datagenerator, os",
        "reader = datagenerator.ImageDataGenerator",
        "datagenerator.ImageDataGenerator = lambda path, **options: reader('made.txt', **options)",
        "os.makedirs('/tmp/finetune_alexnet', exist_ok=True)",
    )
    return Program(toy.write_launcher("finetune.py", *settings), steps=2)


@repository("shekkizh/FCN.tensorflow", "691effb86f")
def fully_convolutional() -> Program:
    toy.write_narrow_vgg("Model_zoo/imagenet-vgg-verydeep-19.mat")
    records = [{"image": name, "annotation": "labels.png"} for name in toy.write_pictures("made/{}.png", 4, 30, 30)]
    Image.fromarray(chance.randint(150, size=(30, 30), dtype=np.uint8)).save("labels.png")
    toy.write_pickle("Data_zoo/MIT_SceneParsing/MITSceneParsing.pickle", {"training": records, "validation": records})
    return Program("FCN.py", steps=1)


@repository("takerum/vat_tf", "c5125d2675")
def virtual_adversaries() -> Program:
    for part in "labeled_train", "unlabeled_train", "test":
        rows = ({"image": toy.floats(3072).tolist(), "label": [number % 10]} for number in range(20))
        toy.write_examples(f"made/seed1/{part}.tfrecords", rows)
    settings = "import cifar10", "cifar10.NUM_EXAMPLES_TRAIN = cifar10.NUM_EXAMPLES_TEST = 20"
    options = "--data_dir made --num_labeled_examples 20 --batch_size 2 --ul_batch_size 2 --log_dir log"
    return Program(f"{toy.write_launcher('train_semisup.py', *settings)} {options}", steps=2)


@repository("rinuboney/ladder", "7216aba62f")
def ladder() -> Program:
    toy.write_mnist("MNIST_data")
    return Program("ladder.py")


@repository("XifengGuo/DEC-keras", "2438070110")
def embedded_clustering() -> Program:
    for part in "train", "test":
        digits = (f"{number % 3} {toy.joined(toy.floats(256))}" for number in range(22))
        toy.write_lines(f"data/usps/usps_{part}.jf", digits)
    return Program("DEC.py --dataset usps --pretrain_epochs 10 --batch_size 40", steps=6)


@repository("omoindrot/tensorflow-triplet-loss", "fc698369bb")
def triplets() -> Program:
    toy.write_mnist("data/mnist", 200, packed=False)
    toy.change_json("experiments/batch_hard/params.json", train_size=200, batch_size=16, num_channels=4)
    return Program("train.py --model_dir experiments/batch_hard")


@repository("taki0112/ResNet-Tensorflow", "f395de3a53")
def residual_digits() -> Program:
    return Program(toy.write_launcher_with_digits("main.py") + " --dataset mnist --batch_size 4")


@repository("YunYang1994/tensorflow-yolov3", "03cb272af2")
def three_scales() -> Program:
    toy.write_lines("made.txt", (f"{name} 10,10,40,50,3" for name in toy.write_pictures("made/{}.png", 8, 80, 80)))
    sizes = "cfg.TRAIN.BATCH_SIZE, cfg.TRAIN.INPUT_SIZE = 2, [96]"
    settings = "from core.config import cfg", "cfg.TRAIN.ANNOT_PATH = cfg.TEST.ANNOT_PATH = 'made.txt'", sizes
    return Program(toy.write_launcher("train.py", *settings), steps=2)


@repository("WangYueFt/dgcnn", "f765b469a6")
def edge_convolutions() -> Program:
    with contextlib.chdir("tensorflow"):
        _point_clouds(points=32)
    return Program("train.py --num_point 32 --batch_size 4 --max_epoch 1", folder="tensorflow")


@repository("MadryLab/cifar10_challenge", "f15682d9f1")
def robust_wide_network() -> Program:
    toy.write_cifar("cifar10_data", keys_are_bytes=True)
    toy.change_json("config.json", training_batch_size=2, num_steps=1)
    return Program("train.py", steps=7)


@repository("jiegzhan/image-classification-rnn", "f8ea20b324")
def rows_of_digits() -> Program:
    toy.write_mnist("data")
    return Program("train.py parameters.json")


@repository("ardiya/siamesenetwork-tensorflow", "1dce5933f3")
def siamese_digits() -> Program:
    return Program(toy.write_launcher_with_digits("train.py", "tensorflow.keras", 60) + " --batch_size 8")


@repository("hizhangp/yolo_tensorflow", "88aba9d556")
def first_yolo() -> Program:
    folder = "data/pascal_voc/VOCdevkit/VOC2007"
    toy.write_pictures(f"{folder}/JPEGImages/{{}}.jpg", 4, 60, 50)
    toy.write_lines(f"{folder}/ImageSets/Main/trainval.txt", range(4))
    for number in range(4):
        box = f"<bndbox><xmin>{5 + number}</xmin><ymin>8</ymin><xmax>40</xmax><ymax>{30 + number}</ymax></bndbox>"
        text = f"<annotation><object><name>cat</name>{box}</object></annotation>"
        toy.write_lines(f"{folder}/Annotations/{number}.xml", [text])
    settings = "import yolo.config as config", "config.BATCH_SIZE, config.IMAGE_SIZE = 2, 128"
    return Program(toy.write_launcher("train.py", *settings), steps=3)


@repository("watsonyanghx/CNN_LSTM_CTC_Tensorflow", "6999cd1928")
def read_sums() -> Program:
    for part in "train", "val":
        for number in range(8):
            toy.write_picture(f"imgs/{part}/{number}_{number}+{chance.randint(100)}.png", 180, 60, "L")
    return Program("main.py --batch_size 2 --num_hidden 8 --out_channels 16")


@repository("yunjey/show-attend-and-tell", "1b8ca3a002")
def attend_and_tell() -> Program:
    for measure in "bleu", "rouge", "cider", "meteor":  # Another repository has them, and they score only an epoch.
        toy.write_lines(f"pycocoevalcap/{measure}/{measure}.py", [f"{measure.title()} = None"])
        Path(f"pycocoevalcap/{measure}/__init__.py").touch()
    Path("pycocoevalcap/__init__.py").touch()
    words = ["<NULL>", "<START>", "<END>", *toy.WORDS]
    toy.write_pickle("data/train/word_to_idx.pkl", {word: number for number, word in enumerate(words)})
    for part in "train", "val":
        with h5py.File(f"data/{part}/{part}.features.hkl", "w") as file:
            file.attrs.update(CLASS=np.bytes_("hickle"), VERSION=2, type=[np.bytes_("hickle")])
            file.create_dataset("data_0", data=toy.floats(8, 196, 512)).attrs["type"] = [np.bytes_("ndarray")]
        toy.write_pickle(f"data/{part}/{part}.file.names.pkl", [f"{number}.jpg" for number in range(8)])
        toy.write_pickle(f"data/{part}/{part}.captions.pkl", chance.randint(len(words), size=(8, 17), dtype=np.int32))
        toy.write_pickle(f"data/{part}/{part}.image.idxs.pkl", np.arange(8, dtype=np.int32))
    return Program("train.py", steps=2)


@repository("CuriousAI/mean-teacher", "546348ff86")
def mean_teacher() -> Program:
    digits = {"X": chance.randint(256, size=(32, 32, 3, 900), dtype=np.uint8), "y": np.arange(900) % 10 + 1}
    with contextlib.chdir("tensorflow"):
        scipy.io.savemat(toy.made_room_for("data/images/svhn/train_32x32.mat"), digits)
        sizes = "SVHN.FILES['train'].n_examples, SVHN.VALIDATION_SET_SIZE = 900, 10"
        small_batches = (
            "from mean_teacher import minibatching",
            "minibatching.training_batches = lambda data, real=minibatching.training_batches, **_: real(data, 4, 2)",
        )
        launcher = toy.write_launcher("train_svhn.py", "from datasets import SVHN", sizes, *small_batches)
        return Program(launcher, "tensorflow", steps=8)


@repository("balancap/SSD-Tensorflow", "e0e3104d3a")
def single_shot_detector() -> Program:
    box: dict[str, list] = {
        "xmin": [0.1],
        "ymin": [0.2],
        "xmax": [0.8],
        "ymax": [0.9],
        "label": [3],
        "difficult": [0],
        "truncated": [0],
    }
    facts: dict[str, list] = {
        "image/height": [50],
        "image/width": [60],
        "image/channels": [3],
        "image/shape": [50, 60, 3],
    }
    facts |= {f"image/object/bbox/{name}": values for name, values in box.items()}
    pictures = toy.write_pictures("made/{}.jpg", 4, 60, 50)
    examples = (facts | {"image/encoded": [Path(name).read_bytes()]} for name in pictures)
    toy.write_examples("made/voc_2007_train_0.tfrecord", examples)
    return Program(
        "train_ssd_network.py --train_dir=made/logs --dataset_dir=made --dataset_name=pascalvoc_2007 --batch_size=1",
        steps=2,
    )


@repository("argman/EAST", "dca414de39")
def scene_text() -> Program:
    options = "--gpu_list=0 --input_size=64 --batch_size_per_gpu=2 --num_readers=1 --min_text_size=2"
    return Program(
        f"multigpu_train.py {options} --checkpoint_path=made/ --training_data_path=training_samples", steps=2
    )


@repository("openai/supervised-reptile", "8f2b71c67a")
def reptile() -> Program:
    for number in range(24):
        toy.write_picture(f"data/omniglot/made/character0/{number}.png", 30, 30, "1")
    for number in range(1, 1210):
        Path(f"data/omniglot/made/character{number}").symlink_to("character0")
    return Program("run_omniglot.py --shots 1 --inner-batch 5 --inner-iters 2 --meta-batch 2 --transductive", steps=8)


@repository("rishizek/tensorflow-deeplab-v3", "a5d7ff2a14")
def deeplab_with_estimator() -> Program:
    Image.fromarray(chance.randint(21, size=(300, 400), dtype=np.uint8)).save("label.png")
    facts: dict[str, list] = {
        "image/height": [300],
        "image/width": [400],
        "label/encoded": [Path("label.png").read_bytes()],
    }
    pictures = toy.write_pictures("made/{}.jpg", 8, 400, 300)
    toy.write_examples(
        "dataset/voc_train.record", (facts | {"image/encoded": [Path(n).read_bytes()]} for n in pictures)
    )
    untrained = "import tensorflow as tf", "tf.train.init_from_checkpoint = lambda *_: None"
    options = "--base_architecture resnet_v2_50 --batch_size 1 --tensorboard_images_max_outputs 1 --freeze_batch_norm"
    return Program(f"{toy.write_launcher('train.py', *untrained)} {options}", steps=2)


@repository("SullyChen/Autopilot-TensorFlow", "33b9e5f91a")
def steering() -> Program:
    toy.write_pictures("driving_dataset/{}.jpg", 8, 200, 160)
    toy.write_lines(
        "driving_dataset/data.txt", (f"{number % 8}.jpg {chance.randint(-30, 30)}" for number in range(200))
    )
    return Program("train.py")


@repository("XifengGuo/CapsNet-Keras", "2f6d47dd20")
def capsules_with_keras() -> Program:
    return Program(f"{toy.write_launcher_with_digits('capsulenet.py')} --batch_size 4 --epochs 1")


@repository("tkuanlun350/Tensorflow-SegNet", "5b52411a16")
def segmentation_network() -> Program:
    Image.fromarray(chance.randint(11, size=(360, 480), dtype=np.uint8)).save("label.png")
    toy.write_lines("made.txt", (f"{name} label.png" for name in toy.write_pictures("made/{}.png", 4, 480, 360)))
    return Program("main.py --log_dir=made --image_dir=made.txt --val_dir=made.txt --batch_size=1", steps=2)


@repository("wizyoung/YOLOv3_TensorFlow", "8776cf7b25")
def three_scales_with_datasets() -> Program:
    pictures = toy.write_pictures("made/{}.png", 4, 80, 80)
    for part in "train", "val":
        toy.write_lines(f"data/my_data/{part}.txt", (f"{n} {pictures[n]} 80 80 3 10 10 40 50" for n in range(4)))
    toy.write_checkpoint("data/darknet_weights/yolov3.ckpt", {"yolov3/darknet53_body/Conv/weights": [3, 3, 3, 32]})
    sizes = "args.batch_size, args.img_size, args.multi_scale_train = 2, [96, 96], False"
    restored = "args.restore_include = ['yolov3/darknet53_body/Conv/weights']"
    return Program(toy.write_launcher("train.py", "import args", sizes, restored), steps=5)


@repository("carlini/nn_robust_attacks", "c6b8f6a254")
def robust_attacks() -> Program:
    toy.write_cifar_records("cifar-10-batches-bin")
    return Program("train_models.py", steps=3)


@repository("hx173149/C3D-tensorflow", "b0b5389f2a")
def video_convolutions() -> Program:
    toy.write_pictures("made/{:02}.jpg", 16, 128, 128)
    for part in "train", "test":
        toy.write_lines(f"list/{part}.list", ["made 3", "made 3"])
    return Program("train_c3d_ucf101.py --batch_size 1", steps=1)


@repository("AntreasAntoniou/MatchingNetworks", "0ad1e9cb2c")
def matching_networks() -> Program:
    shutil.rmtree("datasets/omniglot_dataset")
    for letter in range(40):
        toy.write_pictures(f"datasets/omniglot_dataset/made/{letter}/{{}}.png", 3, 28, 28)
    sizes = "--batch_size 2 --classes_per_set 3 --samples_per_class 1"
    return Program(f"train_one_shot_learning_matching_network.py {sizes}")


@repository("taki0112/SENet-Tensorflow", "41b12c4b1d")
def squeeze_and_excitation() -> Program:
    sample = "numpy.random.RandomState(0).rand(2, 32, 32, 3), numpy.eye(10)[:2]"
    few = "import cifar10, numpy", f"cifar10.prepare_data = lambda: ({sample}) + ({sample})"  # Its batch size is fixed.
    return Program(toy.write_launcher("SE_ResNeXt.py", *few), steps=1)


@repository("gitlimlab/Relation-Network-Tensorflow", "574d716b11")
def relation_network() -> Program:
    toy.write_lines("datasets/Sort-of-CLEVR_default/id.txt", range(20))
    with h5py.File("datasets/Sort-of-CLEVR_default/data.hy", "w") as file:
        for number in range(20):
            file[f"{number}/image"] = chance.randint(256, size=(128, 128, 3), dtype=np.uint8)
            file[f"{number}/question"], file[f"{number}/answer"] = toy.floats(11) > 0.5, np.arange(10) == number % 10
    return Program("trainer.py --batch_size 4")


@repository("titu1994/neural-architecture-search", "d5f5c9d624")
def architecture_search() -> Program:
    pictures = "numpy.random.RandomState(0).randint(256, size=(20, 32, 32, 3)), numpy.arange(20)[:, None] % 10"
    reader = "import numpy", "from keras.datasets import cifar10", f"cifar10.load_data = lambda: [({pictures})] * 2"
    return Program(toy.write_launcher("train.py", *reader), steps=12)


@repository("hwalsuklee/tensorflow-mnist-cnn", "14f14ea0cf")
def augmented_digits() -> Program:
    toy.write_mnist("data", 60000, 10000)
    few = "mnist_data.extract_data = lambda name, n, read=mnist_data.extract_data: read(name, 200)"
    settings = (
        "import mnist_data",
        "mnist_data.VALIDATION_SIZE = 100",
        few,
        few.replace("extract_data", "extract_labels"),
    )
    return Program(toy.write_launcher("mnist_cnn_train.py", *settings))


@repository("DrSleep/tensorflow-deeplab-resnet", "066023c033")
def deeplab_resnet() -> Program:
    """No option starts it without a pretrained checkpoint."""
    for name in toy.write_pictures("made/{}.jpg", 4, 48, 48):
        Image.fromarray(chance.randint(21, size=(48, 48), dtype=np.uint8)).save(f"{name}.png")
    toy.write_lines("made.txt", (f"/{number}.jpg /{number}.jpg.png" for number in range(4)))
    toy.write_lines("made_start.py", ["import train", "train.RESTORE_FROM = None", "train.main()"])
    return Program("made_start.py --data-dir made --data-list made.txt --batch-size 2 --input-size 33,33", steps=3)


@repository("githubharald/SimpleHTR", "97c2512f59")
def handwritten_words() -> Program:
    """Its later commits are for TensorFlow 2."""
    for number in range(1100):
        toy.write_picture(f"data/words/a/a-b/a-b-{number}.png", 90, 40, "L")
    toy.write_lines("data/words.txt", (f"a-b-{number} ok 1 1 1 1 1 N {toy.sentence(1)}" for number in range(1100)))
    return Program("main.py --train", folder="src")


@repository("una-dinosauria/3d-pose-baseline", "ea8bb79836")
def lifted_poses() -> Program:
    with h5py.File(toy.made_room_for("data/h36m/cameras.h5"), "w") as cameras:
        for subject, camera in itertools.product((1, 5, 6, 7, 8, 9, 11), (1, 2, 3, 4)):
            parts = {name: toy.floats(rows, 1) for name, rows in {"f": 2, "c": 2, "k": 3, "p": 2}.items()}
            parts |= {"R": np.eye(3), "T": toy.floats(3, 1) - 3, "Name": np.array([48 + camera])}
            cameras.update({f"subject{subject}/camera{camera}/{name}": part for name, part in parts.items()})
            name = f"data/h36m/S{subject}/MyPoses/3D_positions/Walking {camera % 2}.h5"
            with h5py.File(toy.made_room_for(name), "w") as poses:
                poses["3D_positions"] = toy.floats(96, 20)
    options = "--camera_frame --residual --batch_norm --dropout 0.5 --max_norm --action Walking --linear_size 16"
    return Program(f"src/predict_3dpose.py {options}")


@repository("kwotsin/TensorFlow-ENet", "d7e555e53c")
def efficient_segmenter() -> Program:
    options = "--batch_size 2 --eval_batch_size 2 --image_height 32 --image_width 32 --stage_two_repeat 1"
    return Program(f"train_enet.py {options} --weighting ENET --logdir made", steps=3)


@repository("AITTSMD/MTCNN-Tensorflow", "3b3934d38f")
def face_cascade() -> Program:
    def face(number: int) -> dict[str, list]:
        places = {"image/roi": toy.floats(4).tolist(), "image/landmark": toy.floats(10).tolist()}
        return {"image/encoded": [chance.bytes(12 * 12 * 3)], "image/label": [number % 4 - 2], **places}

    toy.write_examples("made/train_PNet_landmark.tfrecord_shuffle", map(face, range(800)))
    toy.write_lines("made/train_PNet_landmark.txt", range(800))
    training = "train_PNet('../made', '../made/PNet', 30, 100, 0.001)"  # Its own path leads out of the project.
    start = "from train_models.train_PNet import train_PNet", "import os", "os.chdir('train_models')"
    toy.write_lines("made_start.py", [*start, training])
    return Program("made_start.py")


@repository("google-research/mixmatch", "1011a1d51e")
def few_labels() -> Program:
    def example(name: str) -> dict[str, list]:
        return {"image": [Path(name).read_bytes()], "label": [chance.randint(10)]}

    pictures = toy.write_pictures("made/{}.png", 4, 32, 32)
    for name in "SSL/cifar10.1@250-label", "SSL/cifar10.1@250-unlabel", "cifar10-test":
        toy.write_examples(f"made/{name}.tfrecord", map(example, pictures))
    start = toy.write_launcher("mixmatch.py", "import os", "os.environ['ML_DATA'] = 'made'")
    return Program(f"{start} --dataset cifar10.1@250-1 --filters 4 --repeat 1 --batch 4", steps=32)


@repository("tonybeltramelli/pix2code", "eab4816e39")
def screenshots_to_code() -> Program:
    for name in toy.write_pictures("model/made/{}.png", 1, 32, 32):
        toy.write_lines(name.replace(".png", ".gui"), [toy.sentence(3)])
    settings = "from classes.model import Config", "Config.IMAGE_SIZE, Config.CONTEXT_LENGTH = 40, 4"
    with contextlib.chdir("model"):
        return Program(f"{toy.write_launcher('train.py', *settings)} made made", folder="model", steps=2)


@repository("dpressel/rude-carnie", "cdb0e16052")
def age_and_gender() -> Program:
    faces = [Path(name).read_bytes() for name in toy.write_pictures("made/{}.jpg", 8, 256, 256)]
    toy.write_examples("made/train-0", ({"image/encoded": [faces[n]], "image/class/label": [n % 2]} for n in range(8)))
    toy.change_json("made/md.json", nlabels=2, train_counts=8)
    return Program("train.py --train_dir made --batch_size 2")


@repository("abdulfatir/prototypical-networks-tensorflow", "9705c893e0")
def prototypes() -> Program:
    for letter in range(6):
        for number in range(20):
            toy.write_picture(f"data/omniglot/data/made/{letter}/{number}.png", 105, 105, "1")
    toy.write_lines("data/omniglot/splits/train.txt", (f"made/{n // 2}/rot{n % 2 * 90:03}" for n in range(12)))
    return Program(toy.write_configured("ProtoNet-Omniglot.ipynb", {"n_way = 60": "n_way = 4"}))


@repository("jlindsey15/RAM", "24eaa54f4d")
def glimpses() -> Program:
    toy.write_mnist("mnist_data")
    return Program("ram.py")


@repository("oarriaga/face_classification", "b861d21b0e")
def emotions() -> Program:
    faces = [toy.joined(face) for face in chance.randint(256, size=(210, 48 * 48))]
    toy.write_table("datasets/fer2013/fer2013.csv", emotion=np.arange(210) % 7, pixels=faces)
    return Program("train_emotion_classifier.py", "src")


def _write_launcher_with_small_cifar(script: str) -> str:
    pictures = "numpy.random.RandomState(0).randint(256, size=(24, 32, 32, 3)), numpy.arange(24) % 10"
    reader = "import numpy", "from keras.datasets import cifar10", f"cifar10.load_data = lambda: [({pictures})] * 2"
    return toy.write_launcher(script, *reader)


@repository("raghakot/keras-resnet", "5e9bcca7e4")
def residual_builder() -> Program:
    script = toy.write_configured("cifar10.py", {"batch_size = 32": "batch_size = 4"})
    return Program(_write_launcher_with_small_cifar(script))


@repository("PatrickLib/captcha_recognize", "e4ed7a1513")
def captchas() -> Program:
    pictures = chance.randint(256, size=(8, 48, 128), dtype=np.int16)
    labels = np.eye(59, dtype=np.uint8)[chance.randint(59, size=(8, 5))]
    examples = ({"image_raw": [pictures[n].tobytes()], "label_raw": [labels[n].tobytes()]} for n in range(8))
    toy.write_examples("data/train.tfrecords", examples)
    return Program("captcha_train.py --batch_size 4")


@repository("cchen156/Learning-to-See-in-the-Dark", "0448b58d8c")
def raw_photos_in_the_dark() -> Program:
    bayer_negative = {262: 32803, 33421: (2, 2), 33422: bytes([0, 1, 1, 2]), 50706: bytes([1, 4, 0, 0])}
    for name in "short/00001_00_0.1s", "long/00001_00_10s":
        sensor = Image.fromarray(chance.randint(500, 700, size=(96, 96), dtype=np.uint16))
        sensor.save(toy.made_room_for(f"dataset/Sony/{name}.ARW"), "TIFF", tiffinfo=bayer_negative)
    return Program(toy.write_configured("train_Sony.py", {"ps = 512": "ps = 32"}))


@repository("google-research/fixmatch", "d4985a1580")
def confident_pseudo_labels() -> Program:
    pictures = [Path(name).read_bytes() for name in toy.write_pictures("made/{}.png", 4, 32, 32)]
    for name in "SSL2/cifar10.3@250-label", "SSL2/cifar10-unlabel", "cifar10-test":
        toy.write_examples(f"made/{name}.tfrecord", ({"image": [pictures[n]], "label": [n]} for n in range(4)))
    start = toy.write_launcher("fixmatch.py", "import os", "os.environ['ML_DATA'] = 'made'")
    return Program(f"{start} --filters 4 --repeat 1 --batch 2 --uratio 2", steps=32)


@repository("yzcjtr/GeoNet", "5b176025bc")
def depth_flow_and_pose() -> Program:
    sizes = structure_from_motion().command.removeprefix("train.py")
    return Program(f"geonet_main.py --mode train_rigid --checkpoint_dir made/out --num_threads 2{sizes}", steps=3)


@repository("bmild/nerf", "14c55567a6")
def radiance_fields() -> Program:
    toy.write_picture("made/view.png", 16, 16, "RGBA")
    frames = [{"file_path": "view", "transform_matrix": np.eye(4).tolist()}]
    for part in "train", "val", "test":
        toy.change_json(f"made/transforms_{part}.json", frames=frames, camera_angle_x=0.7)
    sizes = "--N_rand 16 --N_samples 8 --N_importance 8 --netwidth 16 --netwidth_fine 16"
    return Program(f"run_nerf.py --expname made --datadir made --dataset_type blender --use_viewdirs {sizes}")


@repository("emedvedev/attention-ocr", "2ef51cba47")
def reading_with_attention() -> Program:
    pictures = [Path(name).read_bytes() for name in toy.write_pictures("made/{}.png", 8, 64, 32)]
    toy.write_examples("made/train", ({"image": [picture], "label": [b"AB1"]} for picture in pictures))
    return Program("-m aocr train made/train --batch-size 2 --max-width 64 --max-height 32 --max-prediction 4")


@repository("google-research/lottery-ticket-hypothesis", "1f17279d28")
def winning_tickets() -> Program:
    for file in list(Path().iterdir()):  # It is imported under the name of its folder.
        file.rename(toy.made_room_for(f"lottery_ticket/{file}"))
    for part in "train", "test":
        toy.write_array(f"data/mnist/x_{part}", chance.randint(256, size=(200, 28, 28), dtype=np.uint8))
        toy.write_array(f"data/mnist/y_{part}", np.arange(200) % 10)
    return Program("-m lottery_ticket.mnist_fc.runners.lottery_experiment --output_dir made", steps=8)


@repository("google-research/simclr", "383d4143fd")
def contrastive_pretraining() -> Program:
    dataset = (
        "import numpy, tensorflow_datasets as tfds",
        "class Made(tfds.core.GeneratorBasedBuilder):",
        "  VERSION = tfds.core.Version('1.0.0')",
        "  def _info(self):",
        "    kinds = {'image': tfds.features.Image(), 'label': tfds.features.ClassLabel(num_classes=2)}",
        "    kinds = tfds.features.FeaturesDict(kinds)",
        "    return tfds.core.DatasetInfo(builder=self, features=kinds, supervised_keys=('image', 'label'))",
        "  def _split_generators(self, downloads):",
        "    return [tfds.core.SplitGenerator(name=name, gen_kwargs={}) for name in ('train', 'validation')]",
        "  def _generate_examples(self):",
        "    return enumerate({'image': 'made/%d.png' % n, 'label': n % 2} for n in range(8))",
        "tfds.core.utils.gcs_utils.gcs_dataset_info_files = tfds.core.utils.gcs_utils.is_dataset_on_gcs = lambda _: []",
    )
    toy.write_pictures("made/{}.png", 8, 32, 32)
    sizes = "--train_batch_size 4 --image_size 16 --resnet_depth 18"
    places = "--dataset made --data_dir made/data --model_dir made/out"
    return Program(f"{toy.write_launcher('run.py', *dataset)} {places} {sizes} --use_tpu=False", steps=6)


@repository("divamgupta/image-segmentation-keras", "abfb4870f0")
def keras_segmentation() -> Program:
    for name in toy.write_pictures("made/images/{}.png", 4, 64, 64):
        classes = Image.fromarray(chance.randint(3, size=(64, 64), dtype=np.uint8))
        classes.save(toy.made_room_for(name.replace("images", "classes")))
    places = "--checkpoints_path made/out --train_images made/images --train_annotations made/classes"
    sizes = "--n_classes 3 --input_height 64 --input_width 64"
    return Program(f"-m keras_segmentation train {places} {sizes} --model_name unet")


@repository("pierluigiferrari/ssd_keras", "3ac9adaf38")
def keras_single_shot_detector() -> Program:
    boxes = [f"{Path(name).name},20,70,15,60,1" for name in toy.write_pictures("made/{}.jpg", 8, 96, 96)]
    for part in "train", "val":
        toy.write_lines(f"made/labels_{part}.csv", ["frame,xmin,xmax,ymin,ymax,class_id", *boxes])
    sizes = {"height = 300": "height = 96", "width = 480": "width = 96", "batch_size = 16": "batch_size = 4"}
    places = {"../../datasets/udacity_driving_datasets/": "made/", "path = 'ssd7.h5'": "path = 'm'; model.save('m')"}
    return Program(toy.write_configured("ssd7_training.ipynb", sizes | places))


@repository("stanfordnlp/mac-network", "118d9b6a5a")
def compositional_reasoning() -> Program:
    for part in "train", "val", "test":
        asked = [{"question": toy.sentence(), "answer": toy.sentence(1), "image_index": n % 2} for n in range(24)]
        toy.change_json(f"CLEVR_v1/data/CLEVR_{part}_questions.json", questions=asked)
        with h5py.File(f"CLEVR_v1/data/{part}.h5", "w") as file:
            file["features"] = toy.floats(2, 1024, 14, 14)
    sizes = "--netLength 2 --batchSize 4 --memDim 16 --ctrlDim 16 --attDim 16 --encDim 16 --stemDim 16"
    return Program(f"main.py --expName made --train @configs/args.txt {sizes}")


@repository("NVlabs/noise2noise", "7355519e7b")
def restoration_without_clean_data() -> Program:
    pictures = chance.randint(256, size=(4, 3, 40, 40), dtype=np.uint8)
    toy.write_examples("made/train", ({"shape": [3, 40, 40], "data": [picture.tobytes()]} for picture in pictures))
    toy.write_pictures("datasets/kodak/{}.png", 1, 32, 32)
    script = toy.write_configured("config.py", {"minibatch_size=4": "minibatch_size=1"})
    return Program(f"{script} train --train-tfrecords made/train", steps=6)


@repository("YoYo000/MVSNet", "3ae2cb2b72")
def depth_from_many_views() -> Program:
    toy.write_lines("made/Cameras/pair.txt", ["1", "0", "10" + " 1 1.0 2 1.0" * 5])
    for view in range(3):
        pose, lens = np.eye(4) + np.eye(4, k=3) * 20 * view, "16 0 8 0 16 8 0 0 1"
        toy.write_lines(
            f"made/Cameras/train/{view:08}_cam.txt", ["pose", toy.joined(pose.flat), "lens", lens, "425 2.5"]
        )
        for light in range(7):
            toy.write_picture(f"made/Rectified/all/rect_{view + 1:03}_{light}_r5000.png", 64, 64)
    depths = 500 + 300 * toy.floats(16, 16)
    toy.made_room_for("made/Depths/all/depth_map_0000.pfm").write_bytes(b"Pf\n16 16\n-1.0\n" + depths.tobytes())
    for kind, scan in itertools.product(["Rectified", "Depths"], range(129)):
        Path(f"made/{kind}/scan{scan}_train").symlink_to("all")
    places = "--dtu_data_root ../made --log_folder ../made/log --model_folder ../made"
    return Program(f"train.py --train_dtu --regularization 3DCNNs --max_w 64 --max_h 64 --max_d 16 {places}", "mvsnet")


@repository("MaybeShewill-CV/lanenet-lane-detection", "be4d3c9ef8")
def lanes() -> Program:
    def picture(depth: int, values: int) -> list[bytes]:
        return [chance.randint(values, size=(64, 96, depth), dtype=np.uint8).tobytes()]

    for part in "train", "val":
        roads = ({"gt_image_raw": picture(3, 256), "gt_binary_image_raw": picture(1, 2)} for _ in range(8))
        toy.write_examples(
            f"made/tfrecords/{part}.tfrecords", (r | {"gt_instance_image_raw": picture(1, 3)} for r in roads)
        )
    toy.write_pickle("data/vgg16.npy", np.array({}))
    sizes = "from config.global_config import cfg", "cfg.TRAIN.IMG_HEIGHT, cfg.TRAIN.IMG_WIDTH = 32, 64"
    return Program(f"{toy.write_launcher('tools/train_lanenet.py', *sizes)} --dataset_dir made", steps=3)


@repository("yinguobing/cnn-facial-landmark", "0acbc86436")
def facial_landmarks() -> Program:
    faces = [Path(name).read_bytes() for name in toy.write_pictures("made/{}.jpg", 4, 128, 128)]
    known = {"image/filename": [b"made"], "label/marks": toy.floats(136).tolist()}
    toy.write_examples("made/train", (known | {"image/encoded": [face]} for face in faces))
    places = "--train_record made/train --val_record made/train --model_dir made/out"
    return Program(f"landmark.py {places} --train_steps 8 --epochs 4 --batch_size 2", steps=6)


@repository("hellochick/ICNet-tensorflow", "90a85c4e8b")
def image_cascade() -> Program:
    folder = "data/cityscapes_dataset/cityscape"
    for name in toy.write_pictures(f"{folder}/{{}}.png", 4, 192, 192):
        Image.fromarray(chance.randint(19, size=(192, 192), dtype=np.uint8)).save(f"{name}.png")
    for part in "train", "val":
        toy.write_lines(f"data/list/cityscapes_{part}_list.txt", (f"{n}.png {n}.png.png" for n in range(4)))
    toy.write_pickle("model/cityscapes/icnet_cityscapes_train_30k_bnnomerge.npy", np.array({}))
    sizes = "Config.TRAINING_SIZE = Config.cityscapes_param['eval_size'] = [192, 192]"
    script = toy.write_configured("train.py", {"BATCH_SIZE = 8": "BATCH_SIZE = 2"})
    start = toy.write_launcher(script, "from utils.config import Config", sizes)
    return Program(f"{start} --dataset cityscapes", steps=3)


@repository("sugyan/tensorflow-mnist", "a98b50dc58")
def digits_for_the_web() -> Program:
    toy.write_mnist("made")
    return Program(toy.write_configured("mnist/convolutional.py", {"/tmp/data/": "made"}))


@repository("titu1994/DenseNet", "60b18584ca")
def keras_dense_net() -> Program:
    script = toy.write_configured("cifar10.py", {"batch_size = 100": "batch_size = 4", "depth = 40": "depth = 10"})
    return Program(_write_launcher_with_small_cifar(script))


@repository("bonlime/keras-deeplab-v3-plus", "249a97b0de")
def keras_deeplab() -> Program:
    model = "model = Deeplabv3(weights=None, input_shape=(64, 64, 3), classes=3)"
    use = "[model.predict(numpy.random.RandomState(seed).rand(1, 64, 64, 3)) for seed in range(2)]"
    toy.write_lines("made_start.py", ["import numpy", "from model import Deeplabv3", model, use])
    return Program("made_start.py")


@repository("MaybeShewill-CV/CRNN_Tensorflow", "7835ca2fa8")
def words_in_scenes() -> Program:
    for part in "train", "val":
        pictures = chance.randint(256, size=(8, 32, 100, 3), dtype=np.uint8)
        words = ({"images": [each.tobytes()], "imagepaths": [b"made"], "labels": [1, 5, 2]} for each in pictures)
        toy.write_examples(f"made/tfrecords/{part}.tfrecords", words)
    sizes = "from config.global_config import cfg", "cfg.TRAIN.BATCH_SIZE = cfg.TRAIN.VAL_BATCH_SIZE = 2"
    letters = "--char_dict_path data/char_dict/char_dict_en.json --ord_map_dict_path data/char_dict/ord_map_en.json"
    return Program(f"{toy.write_launcher('tools/train_shadownet.py', *sizes)} --dataset_dir made {letters}", steps=3)


@repository("experiencor/keras-yolo2", "4e8c85ce02")
def keras_yolo_2() -> Program:
    size, box = "<width>64</width><height>64</height>", "<xmin>8</xmin><ymin>8</ymin><xmax>40</xmax><ymax>50</ymax>"
    for name in toy.write_pictures("made/{}.jpg", 10, 64, 64):
        thing = f"<object><name>kangaroo</name><bndbox>{box}</bndbox></object>"
        notes = f"<annotation><filename>{name}</filename><size>{size}</size>{thing}</annotation>"
        toy.write_lines(f"boxes/{Path(name).stem}.xml", [notes])
    settings = json.loads(Path("config.json").read_text())
    places = {"train_image_folder": "./", "train_annot_folder": "boxes/", "batch_size": 2}
    model = settings["model"] | {"backend": "SqueezeNet", "input_size": 128}
    toy.change_json("config.json", model=model, train=settings["train"] | places)
    untrained = "import keras", "keras.models.Model.load_weights = lambda *_: None"
    return Program(f"{toy.write_launcher('train.py', *untrained)} -c config.json")


@repository("lmb-freiburg/hand3d", "9f0063391e")
def hand_poses() -> Program:
    def record() -> bytes:
        points = np.concatenate([toy.floats(126), 100 + 100 * toy.floats(84), 100 * toy.floats(9)])
        picture, parts = (
            chance.randint(top, size=320 * 320 * depth, dtype=np.uint8) for top, depth in [(256, 3), (34, 1)]
        )
        return points.tobytes() + bytes(2) + picture.tobytes() + parts.tobytes() + bytes([1] * 42)

    toy.made_room_for("data/bin/rhd_training.bin").write_bytes(record() + record())
    return Program(toy.write_configured("training_lifting.py", {"batch_size=8": "batch_size=2"}), steps=3)


@repository("fomorians/highway-fcn", "bb485cfb2c")
def highways() -> Program:
    toy.write_mnist("mnist")
    return Program("main.py")
