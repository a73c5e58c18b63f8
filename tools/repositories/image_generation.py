"""Programs that draw pictures, or restore them."""

import contextlib
import itertools
import json
import shutil
from pathlib import Path

import h5py
import numpy as np
import scipy.io
import yaml
from PIL import Image

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


@repository("xhujoy/CycleGAN-tensorflow", "bd19873a2e")
def cycle_gan() -> Program:
    for part in "trainA", "trainB", "testA", "testB":
        toy.write_pictures(f"datasets/horse2zebra/{part}/{{}}.jpg", 2, 40, 40)
    command = "main.py --load_size 36 --fine_size 32 --ngf 2 --ndf 2 --epoch 1"
    return Program(command, demo=f"{command} --phase test")


@repository("tegg89/SRCNN-Tensorflow", "78be1a2469")
def super_resolution() -> Program:
    return Program("main.py --stride 100 --batch_size 4")


@repository("hwalsuklee/tensorflow-generative-model-collections", "3abde8a9bc")
def generative_collection() -> Program:
    toy.write_mnist("data/mnist", 60000, 10000)
    return Program("main.py --gan_type WGAN_GP --batch_size 4", steps=3)


@repository("taki0112/UGATIT", "d508e8f518")
def attentive_translation() -> Program:
    for part in "trainA", "trainB", "testA", "testB":
        toy.write_pictures(f"dataset/selfie2anime/{part}/{{}}.jpg", 2, 40, 40)
    return Program("main.py --light True --ch 2 --n_res 4 --n_dis 4 --img_size 32", steps=3)


@repository("openai/pixel-cnn", "bbc15688dd")
def pixel_cnn() -> Program:
    toy.write_cifar("made/cifar-10-python/cifar-10-batches-py")
    options = "--nr_resnet 1 --nr_filters 4 --nr_logistic_mix 2 --batch_size 2 --init_batch_size 2 --nr_gpu 1"
    return Program(f"train.py --data_dir made --save_dir made {options}", steps=3)


@repository("igul222/improved_wgan_training", "fa66c574a5")
def gradient_penalty() -> Program:
    return Program("gan_toy.py", steps=3)


@repository("vanhuyz/CycleGAN-TensorFlow", "befe2f5703")
def cycle_gan_with_queues() -> Program:
    for fruit in "apple", "orange":
        names = toy.write_pictures(f"made/{fruit}{{}}.jpg", 3, 20, 20)
        examples = ({"image/file_name": [b""], "image/encoded_image": [Path(name).read_bytes()]} for name in names)
        toy.write_examples(f"data/tfrecords/{fruit}.tfrecords", examples)
    return Program("train.py --image_size 32 --ngf 2", steps=2)


@repository("carpedm20/DCGAN-tensorflow", "62c9a2a7f7")
def convolutional_gan() -> Program:
    toy.write_mnist("data/mnist", 60000, 10000, packed=False)
    return Program("main.py --dataset mnist --input_height 28 --output_height 28 --batch_size 4 --train")


@repository("affinelayer/pix2pix-tensorflow", "0f21744243")
def picture_to_picture() -> Program:
    toy.write_pictures("made/pairs/{}.jpg", 3, 64, 32)
    command = "pix2pix.py --mode train --input_dir made/pairs --output_dir made/out --max_epochs 2 --ngf 2 --ndf 2"
    return Program(
        command, demo="pix2pix.py --mode test --input_dir made/pairs --output_dir seen --checkpoint made/out"
    )


@repository("weichen582/RetinexNet", "fdc15ebc17")
def low_light() -> Program:
    for folder in "our485/low", "our485/high", "eval/low":
        toy.write_pictures(f"data/{folder}/{{}}.png", 4, 24, 24)
    return Program("main.py --batch_size 2 --patch_size 16")


@repository("ericjang/draw", "56bb9404bc")
def recurrent_drawing() -> Program:
    toy.write_mnist("mnist")
    return Program("draw.py", steps=3)


@repository("hwalsuklee/tensorflow-mnist-VAE", "e7903ac398")
def variational_digits() -> Program:
    toy.write_mnist("data", 60000, 10000)
    return Program("run_main.py --dim_z 4 --n_hidden 16 --batch_size 8")


@repository("wbhu/DnCNN-tensorflow", "3c113f5620")
def denoising() -> Program:
    for kind in "original", "noisy":
        toy.write_pictures(f"data/train/{kind}/{{}}.png", 2, 80, 80)
    return Program("main.py --batch_size 2", steps=5)


@repository("kvfrans/variational-autoencoder", "e6c94c6d4c")
def convolutional_autoencoder() -> Program:
    toy.write_mnist("MNIST_data", 5400)
    toy.made_room_for("training/train")
    return Program("main.py")


@repository("NVlabs/stylegan", "1e0d5c7813")
def style_generator() -> Program:
    for level in 2, 3:
        shape = [3, 2**level, 2**level]
        pictures = (chance.randint(256, size=shape, dtype="uint8").tobytes() for _ in range(16))
        toy.write_examples(f"datasets/ffhq/ffhq-r0{level}.tfrecords", ({"shape": shape, "data": [p]} for p in pictures))
    small = [
        "train.submit_config.num_gpus = 1; train.sched.minibatch_dict = {8: 4}; train.grid.size = '1080p'",
        "train.G.update(fmap_max=8, latent_size=8, dlatent_size=8, mapping_fmaps=8); train.D.update(fmap_max=8)",
    ]
    toy.write_lines("made_start.py", ["import train", *small, "train.main()"])
    return Program("made_start.py", steps=8)


@repository("wiseodd/generative-models", "b930d5fa9e")
def information_gan() -> Program:
    toy.write_mnist("MNIST_data")
    return Program("infogan_tensorflow.py", "GAN/infogan", steps=7)


@repository("znxlwm/tensorflow-MNIST-GAN-DCGAN", "967510386a")
def digit_gan() -> Program:
    """Its other script has a bias of the wrong size, and runs on no release."""
    toy.write_mnist("MNIST_data")
    return Program("tensorflow_MNIST_DCGAN.py", steps=2)


@repository("taki0112/Self-Attention-GAN-Tensorflow", "6c073a4c8b")
def self_attention_gan() -> Program:
    return Program("main.py --img_size 16 --batch_size 2 --z_dim 8")


@repository("shaohua0116/SSGAN-Tensorflow", "1323a53f02")
def semi_supervised_gan() -> Program:
    toy.write_lines("datasets/mnist/id.txt", range(20))
    with h5py.File("datasets/mnist/data.hdf5", "w") as file:
        for number in range(20):
            file[f"{number}/image"], file[f"{number}/label"] = 255 * toy.floats(28, 28, 1), np.eye(10)[number % 10]
    return Program("trainer.py --dataset MNIST --batch_size 2")


@repository("taki0112/StarGAN-Tensorflow", "277bfc3323")
def many_domains() -> Program:
    """It keeps the first 2,000 rows for testing."""
    toy.write_pictures("dataset/made/train/{}.jpg", 12, 20, 20)
    rows = (f"{n % 12}.jpg {toy.joined(chance.choice([-1, 1], 5))}" for n in range(2040))
    toy.write_lines("dataset/made/list_attr_celeba.txt", [2040, "Black_Hair Blond_Hair Brown_Hair Male Young", *rows])
    toy.write_picture("dataset/made/test/one.png", 20, 20)
    return Program("main.py --dataset made --batch_size 2 --ch 4 --n_res 1 --n_dis 2 --img_size 16", steps=5)


@repository("yunjey/domain-transfer-network", "eaa2d5ec3d")
def domain_transfer() -> Program:
    for part in "extra", "test":
        digits = {"X": chance.randint(256, size=(32, 32, 3, 200), dtype="u1"), "y": chance.randint(1, 11, (200, 1))}
        scipy.io.savemat(toy.made_room_for(f"svhn/{part}_32x32.mat"), digits)
    return Program("main.py --mode=pretrain")


@repository("hwalsuklee/tensorflow-mnist-CVAE", "c3ed2d83c2")
def conditional_digits() -> Program:
    toy.write_mnist("data", 60000, 10000)
    return Program("run_main.py --dim_z 2 --n_hidden 16 --batch_size 8")


@repository("taki0112/MUNIT-Tensorflow", "b7d3b21eef")
def content_and_style() -> Program:
    for part in "trainA", "trainB":
        toy.write_pictures(f"dataset/made/{part}/{{}}.jpg", 4, 36, 36)
    return Program("main.py --dataset made --ch 2 --n_res 1 --n_dis 2 --n_scale 2 --img_h 32 --img_w 32")


@repository("yenchenlin/pix2pix-tensorflow", "ba40020706")
def paired_pictures() -> Program:
    """It does not pass on its options for the widths, so its defaults are changed."""
    for part in "train", "val":
        toy.write_pictures(f"datasets/facades/{part}/{{}}.jpg", 3, 64, 32)
    narrow = "model.pix2pix.__init__.__defaults__ = (256, 1, 1, 256, 2, 2, 100, 3, 3, 'facades', None, None)"
    return Program(toy.write_launcher("main.py", "import model", narrow))


@repository("jmiller656/EDSR-Tensorflow", "8b564a3203")
def enlarging_residuals() -> Program:
    """The commit after this one mixes Python 2 and 3."""
    toy.write_pictures("made/{}.png", 4, 32, 32)
    return Program("train.py --dataset made --imgsize 16 --layers 2 --featuresize 4 --batchsize 2")


@repository("jakebelew/gated-pixel-cnn", "1e95f358b9")
def gated_pixels() -> Program:
    toy.write_mnist("data/mnist")
    return Program("main.py --batch_size 2 --gated_conv_num_layers 2 --gated_conv_num_feature_maps 4")


@repository("hwalsuklee/tensorflow-mnist-AAE", "ddca54fcc7")
def adversarial_digits() -> Program:
    toy.write_mnist("data", 60000, 10000)
    return Program("run_main.py --prior_type mixGaussian --n_hidden 16 --batch_size 8")


@repository("bamos/dcgan-completion.tensorflow", "6b0a06c300")
def completed_faces() -> Program:
    toy.write_pictures("made/{}.png", 64, 16, 16)
    return Program("train-dcgan.py --dataset made --image_size 16 --checkpoint_dir new", steps=3)


@repository("YeongHyeon/CVAE-AnomalyDetection", "4b2a41d9eb")
def anomalous_digits() -> Program:
    return Program(toy.write_launcher_with_digits("run.py", "tensorflow.keras", 200) + " --batch 4 --z_dim 4")


@repository("Jongchan/tensorflow-vdsr", "a8714abe04")
def very_deep_enlargement() -> Program:
    for name in (f"{number}{scale}" for number in range(40) for scale in ("", "_2", "_3")):
        scipy.io.savemat(toy.made_room_for(f"data/train/{name}.mat"), {"patch": toy.floats(41, 41)})
    return Program("VDSR.py", steps=2)


@repository("ZZUTK/Face-Aging-CAAE", "cb5a5b2176")
def ageing_faces() -> Program:
    """It has no options for its sizes, so their defaults are changed."""
    for number in range(12):
        toy.write_picture(f"data/UTKFace/{7 * number}_{number % 2}_0.jpg", 32, 32)
    sizes = "start.__defaults__ = (32, 5, 4, 3, 4, 10, 10, 16) + start.__defaults__[8:]"
    launcher = toy.write_launcher("main.py", "import FaceAging", "start = vars(FaceAging.FaceAging)['__init__']", sizes)
    return Program(f"{launcher} --use_init_model False")


@repository("taki0112/GAN-Tensorflow", "1340bae850")
def plain_adversaries() -> Program:
    toy.write_mnist("mnist/data")
    return Program("Vanilla_GAN.py")


@repository("jiayi-ma/FusionGAN", "15e7ea1fb2")
def fused_infrared() -> Program:
    for kind in "ir", "vi":
        shutil.rmtree(f"Train_{kind}", ignore_errors=True)
        toy.write_pictures(f"Train_{kind}/{{}}.bmp", 1, 150, 150)
    return Program("main.py --batch_size 2 --checkpoint_dir checkpoint_20", steps=3)


@repository("carpedm20/BEGAN-tensorflow", "722b3f1a2f")
def boundary_equilibrium() -> Program:
    toy.write_pictures("data/made/{}.jpg", 8, 20, 20)
    return Program("main.py --dataset made --input_scale_size 16 --conv_hidden_num 64 --batch_size 4", steps=6)


@repository("brade31919/SRGAN-tensorflow", "7f7ec0f929")
def super_resolution_gan() -> Program:
    toy.write_pictures("made/low/{}.png", 4, 12, 12)
    toy.write_pictures("made/high/{}.png", 4, 48, 48)
    command = (
        "main.py --output_dir made/out --summary_dir made/log --mode train --is_training True --task SRResnet "
        "--batch_size 2 --crop_size 8 --input_dir_LR made/low --input_dir_HR made/high --num_resblock 2 "
        "--name_queue_capacity 8 --image_queue_capacity 8 --perceptual_mode MSE --queue_thread 2"
    )
    return Program(command)


@repository("david-gpu/srez", "d65a2aabdb")
def sharper_faces() -> Program:
    toy.write_pictures("dataset/{}.jpg", 8, 178, 218)
    return Program("srez_main.py --run train --batch_size 2 --test_vectors 2", steps=3)


@repository("jiny2001/dcscn-super-resolution", "c3d389d1c0")
def skip_super_resolution() -> Program:
    """Its later commits are for TensorFlow 2."""
    toy.write_pictures("data/made/{}.png", 1, 40, 40)
    sizes = "--layers 3 --filters 8 --min_filters 4 --batch_num 2 --batch_image_size 12 --self_ensemble 1"
    return Program(f"train.py --dataset made --test_dataset made {sizes}", steps=6)


@repository("jiangsutx/SRN-Deblur", "2caaa851a0")
def deblurring() -> Program:
    toy.write_pictures("training_set/{}.png", 4, 260, 260)
    toy.write_lines("made.txt", ["0.png 1.png", "2.png 3.png"])
    return Program("run_model.py --phase=train --batch=1 --datalist=made.txt", steps=2)


@repository("carpedm20/simulated-unsupervised-tensorflow", "eafa49f0a9")
def refined_eyes() -> Program:
    toy.made_room_for("data/gaze/MPIIGaze/made")
    np.savez("data/gaze/gaze.npz", real=chance.randint(256, size=(40, 36, 60), dtype=np.uint8))
    for name in toy.write_pictures("data/gaze/UnityEyes/{}.jpg", 8, 140, 84):
        toy.write_picture(name.replace(".jpg", "_cropped.png"), 140, 84, "L")
    return Program("main.py --batch_size 4 --buffer_size 16 --sample_image_grid [2,2]")


@repository("paarthneekhara/text-to-image", "b5475c140e")
def pictures_from_text() -> Program:
    with h5py.File("Data/flower_tv.hdf5", "w") as captions:
        for name in toy.write_pictures("Data/flowers/jpg/{}.jpg", 12, 64, 64):
            captions[Path(name).name] = toy.floats(5, 16)
    for folder in "samples", "Models":
        toy.made_room_for(f"Data/{folder}/made")
    return Program("train.py --batch_size 4 --gf_dim 4 --df_dim 4 --t_dim 8 --caption_vector_length 16")


@repository("taki0112/BigGAN-Tensorflow", "d64d62ecd2")
def big_gan() -> Program:
    toy.write_pictures("dataset/made/{}.jpg", 8, 128, 128)
    return Program("main.py --phase train --dataset made --img_size 128 --ch 8 --batch_size 2", steps=2)


@repository("openai/InfoGAN", "6e41232332")
def information_gan_of_its_authors() -> Program:
    toy.write_mnist("MNIST")
    return Program("-m launchers.run_mnist_exp", steps=3)


@repository("taki0112/SPADE-Tensorflow", "4517824ea3")
def adaptive_normalization() -> Program:
    toy.write_pictures("dataset/made/image/{}.jpg", 3, 64, 64)
    for part in "segmap", "segmap_test":
        for number in range(3):
            regions = Image.fromarray(90 * chance.randint(3, size=(64, 64), dtype=np.uint8))
            regions.convert("RGB").save(toy.made_room_for(f"dataset/made/{part}/{number}.png"))
    untrained = (
        "import tensorflow as tf",
        "vgg19 = tf.keras.applications.vgg19",
        "vgg19.VGG19 = lambda weights, make=vgg19.VGG19, **more: make(weights=None, **more)",
    )
    sizes = "--img_height 64 --img_width 64 --ch 4 --n_dis 2 --num_upsampling_layers normal"
    return Program(f"{toy.write_launcher('main.py', *untrained)} --dataset made {sizes}", steps=2)


@repository("carpedm20/pixel-rnn-tensorflow", "1d98c28c62")
def pixel_recurrence() -> Program:
    toy.write_mnist("data/mnist")
    return Program("main.py --data=mnist --model=pixel_cnn --batch_size 4 --recurrent_length 2")


@repository("shekkizh/WassersteinGAN.tensorflow", "6fa169aa07")
def wasserstein() -> Program:
    toy.write_pictures("Data_zoo/CelebA_faces/img_align_celeba/{}.jpg", 12, 178, 218)
    return Program("main.py --optimizer=RMSProp --learning_rate=5e-5 --optimizer_param=0.9 --model=1 --batch_size 4")


@repository("hardikbansal/CycleGAN", "1cea6944db")
def horses_and_zebras() -> Program:
    """Its later commits call an array's size."""
    for side in "AB":
        toy.write_pictures(f"input/horse2zebra/train{side}/{{}}.jpg", 4, 256, 256)
    return Program("main.py")


@repository("ikostrikov/TensorFlow-VAE-GAN-DRAW", "380b30c2f8")
def three_generators() -> Program:
    toy.write_mnist("MNIST")
    return Program("main.py --model vae --batch_size 8")


@repository("RuiShu/vae-clustering", "14525a9c8c")
def mixture_autoencoder() -> Program:
    toy.write_mnist("MNIST_data")
    return Program("gmvae.py")


@repository("ericjang/gumbel-softmax", "4deb8bd478")
def gumbel_softmax() -> Program:
    """Its other notebook downloads into /tmp."""
    toy.write_mnist("MNIST_data")
    return Program("gumbel_softmax_vae_v2.ipynb")


@repository("taki0112/DRIT-Tensorflow", "384f6aac3e")
def disentangled_translation() -> Program:
    for side in "AB":
        toy.write_pictures(f"dataset/made/train{side}/{{}}.jpg", 4, 64, 64)
    return Program("main.py --dataset made --concat True --ch 4 --img_size 256 --n_dis 2", steps=3)


@repository("anishathalye/neural-style", "144f81c90d")
def neural_style() -> Program:
    """Its later commits are for TensorFlow 2."""
    toy.write_narrow_vgg("imagenet-vgg-verydeep-19.mat")
    content, style = toy.write_pictures("made/{}.jpg", 2, 64, 48)
    return Program(f"neural_style.py --content {content} --styles {style} --output made/out.jpg", steps=12)


@repository("LynnHo/AttGAN-Tensorflow", "f1231fcc58")
def attribute_editing() -> Program:
    names = toy.write_pictures("{}.jpg", 8, 40, 40)
    toy.write_lines("made.txt", (f"{name} {toy.joined(chance.choice([-1, 1], 40))}" for name in names))
    data = "--img_dir . --train_label_path made.txt --val_label_path made.txt"
    return Program(f"train.py {data} --load_size 68 --crop_size 64 --batch_size 2 --n_samples 2 --n_d 1", steps=5)


@repository("aiff22/DPED", "5d5fb9bb70")
def phone_photos() -> Program:
    """Its later commits are for TensorFlow 2."""
    toy.write_narrow_vgg("vgg_pretrained/imagenet-vgg-verydeep-19.mat")
    for folder in "training_data/iphone", "training_data/canon", "test_data/patches/iphone", "test_data/patches/canon":
        toy.write_pictures(f"dped/iphone/{folder}/{{}}.jpg", 4, 100, 100)
    return Program("train_model.py model=iphone batch_size=2 train_size=4")


@repository("cysmith/neural-style-tf", "a2c374f9ee")
def style_by_lbfgs() -> Program:
    toy.write_narrow_vgg("imagenet-vgg-verydeep-19.mat", "name", "type")
    return Program("neural_style.py --content_img lion.jpg --style_imgs kandinsky.jpg --max_size 64", steps=8)


@repository("LeeDoYup/AnoGAN-tf", "4c650b3ab6")
def anomalous_pictures() -> Program:
    toy.write_pictures("data/made/{}.jpg", 16, 40, 40)
    return Program("main.py --dataset made --train --crop --input_height 32 --output_height 16 --batch_size 4")


@repository("hzy46/fast-neural-style-tensorflow", "eeaa47d359")
def style_by_slim() -> Program:
    toy.write_pictures("train2014/{}.jpg", 16, 40, 40)
    shapes = {"vgg_16/conv1/conv1_1/weights": [3, 3, 3, 64], "vgg_16/conv1/conv1_1/biases": [64]}
    shapes |= {"vgg_16/conv1/conv1_2/weights": [3, 3, 64, 64], "vgg_16/conv1/conv1_2/biases": [64]}
    toy.write_checkpoint("pretrained/vgg_16.ckpt", shapes)
    layers = dict.fromkeys(["content_layers", "style_layers"], ["vgg_16/conv1/conv1_2"])
    settings = yaml.safe_load(Path("conf/wave.yml").read_text()) | layers | {"image_size": 224, "batch_size": 1}
    toy.write_lines("made.yml", [json.dumps(settings)])
    return Program("train.py -c made.yml", steps=3)


@repository("taki0112/CartoonGAN-Tensorflow", "890decc647")
def cartoons() -> Program:
    for part in "trainA", "trainB", "trainB_smooth":
        toy.write_pictures(f"dataset/made/{part}/{{}}.jpg", 4, 32, 32)
    names = [f"conv{block}_{place}" for block in range(1, 6) for place in range(1, 5)]
    layers = {name: [toy.floats(3, 3, 3, 3) / 5 - 0.1, toy.floats(3)] for name in names}
    toy.write_pickle("vgg19.npy", np.array(layers))
    return Program("main.py --dataset made --img_size 32 --ch 4 --n_res 1 --iteration 2", steps=6)


@repository("y0ast/VAE-TensorFlow", "5ee6250158")
def smallest_autoencoder() -> Program:
    toy.write_mnist("MNIST")
    return Program("main.py")


@repository("kaonashi-tyc/zi2zi", "546025f596")
def calligraphy() -> Program:
    pairs = [Path(name).read_bytes() for name in toy.write_pictures("made/{}.jpg", 4, 512, 256)]
    for part in "train", "val":
        toy.write_pickle(f"made/data/{part}.obj", *enumerate(pairs))
    defaults = "from model.unet import UNet", "start = UNet.__init__"
    narrow = "UNet.__init__ = lambda *given, **named: start(*given, generator_dim=4, discriminator_dim=4, **named)"
    return Program(f"{toy.write_launcher('train.py', *defaults, narrow)} --experiment_dir made --batch_size 2")


@repository("altosaar/variational-autoencoder", "2c702b5ccb")
def reference_autoencoder() -> Program:
    """The launcher stands in for the download of TensorFlow Datasets."""
    toy.write_array("made.npy", chance.randint(2, size=(100, 28, 28, 1), dtype=np.uint8))
    imports = "import numpy, tensorflow, tensorflow_datasets"
    digits = "tensorflow.data.Dataset.from_tensor_slices({'image': numpy.load('made.npy')})"
    start = toy.write_launcher(
        "train_variational_autoencoder_tensorflow.py", imports, f"tensorflow_datasets.load = lambda **_: {digits}"
    )
    return Program(f"{start} --logdir made --batch_size 8", steps=8)


@repository("yu4u/noise2noise", "c25d5a81cd")
def denoising_from_noise() -> Program:
    toy.write_pictures("made/{}.jpg", 4, 32, 32)
    return Program("train.py --image_dir made --test_dir made --image_size 16 --batch_size 2")


@repository("hwalsuklee/tensorflow-style-transfer", "3d028393c1")
def style_by_optimizing() -> Program:
    toy.write_narrow_vgg("pre_trained_model/imagenet-vgg-verydeep-19.mat", "name", "type")
    content, style = toy.write_pictures("made/{}.jpg", 2, 112, 96)
    script = toy.write_configured("run_main.py", {"534904783": "size_in_KB"})  # It checks the size of the download.
    return Program(f"{script} --content {content} --style {style} --output made.jpg --max_size 112")


@repository("jacobgil/keras-dcgan", "060363909a")
def digits_in_keras() -> Program:
    return Program(f"{toy.write_launcher_with_digits('dcgan.py')} --mode train --batch_size 4")


@repository("taki0112/RelativisticGAN-Tensorflow", "f71c4e9b23")
def relative_realism() -> Program:
    toy.write_pictures("dataset/made/{}.jpg", 8, 32, 32)
    return Program("main.py --dataset made --img_size 16 --batch_size 2 --z_dim 8 --sample_num 1")


@repository("elleryqueenhomels/arbitrary_style_transfer", "7ec7ad0741")
def adaptive_styles() -> Program:
    toy.write_pictures("made/{}.jpg", 8, 64, 64)
    widths = itertools.pairwise([3, *[4] * 8, 512])
    weights = [
        part for inputs, outputs in widths for part in (toy.floats(outputs, inputs, 3, 3) - 0.4, toy.floats(outputs))
    ]
    np.savez("vgg19_normalised.npz", *weights)
    settings = {"IS_TRAINING = False": "IS_TRAINING = True", "../MS_COCO": "made", "../WikiArt": "made"}
    sizes = "import train", "train.BATCH_SIZE, train.TRAINING_IMAGE_SHAPE = 2, (32, 32, 3)"
    return Program(toy.write_launcher(toy.write_configured("main.py", settings), *sizes))


@repository("Zardinality/WGAN-tensorflow", "e702973990")
def clipped_critic() -> Program:
    toy.write_mnist("MNIST_data")
    sizes = {"batch_size = 64": "batch_size = 4", " size = 64": " size = 4", "512": "16"}
    return Program(toy.write_configured("WGAN.ipynb", sizes))


@repository("tensorlayer/srgan", "34ebf0ff0c")
def tensorlayer_super_resolution() -> Program:
    for part in "train_HR", "train_LR_bicubic/X4", "valid_HR", "valid_LR_bicubic/X4":
        toy.write_pictures(f"data2017/DIV2K_{part}/{{}}.png", 1, 400, 400)
    toy.write_pickle("vgg19.npy", np.array({"conv1_1": [toy.floats(3, 3, 3, 64), toy.floats(64)]}))
    start = toy.write_launcher("main.py", "from config import config", "config.TRAIN.batch_size = 1")
    return Program(start, steps=2)


@repository("tkarras/progressive_growing_of_gans", "2504c3f3cb")
def progressive_growing() -> Program:
    for level in 2, 3:
        pictures = chance.randint(256, size=(16, 3, 2**level, 2**level), dtype=np.uint8)
        examples = ({"shape": list(picture.shape), "data": [picture.tobytes()]} for picture in pictures)
        toy.write_examples(f"datasets/celebahq/made-r{level:02}.tfrecords", examples)
    sizes = (
        "config.G.fmap_max = config.D.fmap_max = 8",
        "config.dataset.update(shuffle_mb=1, prefetch_mb=1)",
    )
    return Program(toy.write_launcher("train.py", "import config", *sizes), steps=16)


@repository("czq142857/implicit-decoder", "68ad228a3d")
def implicit_shapes() -> Program:
    with h5py.File("IMGAN/data/made.hdf5", "w") as file:
        file["points_16"] = chance.randint(16, size=(2, 64, 3), dtype=np.uint8)
        file["values_16"] = chance.randint(2, size=(2, 64, 1), dtype=np.uint8)
        file["voxels"] = chance.randint(2, size=(2, 64, 64, 64, 1), dtype=np.uint8)
    return Program("main.py --ae --train --dataset made --real_size 16 --batch_size_input 64", "IMGAN", steps=3)


@repository("SystemErrorWang/White-box-Cartoonization", "ee97277d7f")
def white_box_cartoons() -> Program:
    for kind in "face", "scenery":
        toy.write_pictures(f"train_code/dataset/photo_{kind}/{{}}.jpg", 4, 32, 32)
    with contextlib.chdir("train_code"):
        start = toy.write_launcher("pretrain.py", "import sys", "sys.path.append('selective_search')")
    return Program(f"{start} --patch_size 32 --batch_size 2", "train_code")


@repository("google-research/disentanglement_lib", "86a644d4ed")
def disentangled_representations() -> Program:
    settings = "dataset.name = 'dummy_data'", "model.batch_size = 4"
    train = f"train.train_with_gin('made', True, ['examples/model.gin'], {list(settings)})"
    toy.write_lines("made_start.py", ["from disentanglement_lib.methods.unsupervised import train", train])
    return Program("made_start.py")
