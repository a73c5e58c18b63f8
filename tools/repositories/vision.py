"""Pictures: classifiers, detectors and generators."""

from pathlib import Path

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository


@repository("xhujoy/CycleGAN-tensorflow", "bd19873a2e")
def cycle_gan() -> Program:
    for part in "trainA", "trainB", "testA", "testB":
        toy.write_pictures(f"datasets/horse2zebra/{part}/{{}}.jpg", 2, 40, 40)
    command = "main.py --load_size 36 --fine_size 32 --ngf 2 --ndf 2 --epoch 1"
    return Program(command, demo=f"{command} --phase test")


@repository("tegg89/SRCNN-Tensorflow", "78be1a2469")
def super_resolution() -> Program:
    command = "main.py --stride 100 --batch_size 4"
    return Program(command, demo="main.py --is_train=False --stride 21", until_checkpoint=f"{command} --epoch 0")


@repository("hwalsuklee/tensorflow-generative-model-collections", "3abde8a9bc")
def generative_collection() -> Program:
    toy.write_mnist("data/mnist", 60000, 10000)
    return Program("main.py --gan_type WGAN_GP --batch_size 4", steps=3)


@repository("wenxinxu/resnet-in-tensorflow", "8ba8d8905e")
def residual_network() -> Program:
    toy.write_cifar("cifar10_data/cifar-10-batches-py")
    toy.write_lines("cifar10_data/cifar-10-python.tar.gz", [])
    return Program("cifar10_train.py --num_residual_blocks 1 --train_batch_size 4 --validation_batch_size 4")


@repository("taki0112/UGATIT", "d508e8f518")
def attentive_translation() -> Program:
    for part in "trainA", "trainB", "testA", "testB":
        toy.write_pictures(f"dataset/selfie2anime/{part}/{{}}.jpg", 2, 40, 40)
    return Program("main.py --light True --ch 2 --n_res 1 --n_dis 4 --img_size 32", steps=3)


@repository("openai/pixel-cnn", "bbc15688dd")
def pixel_cnn() -> Program:
    toy.write_cifar("made/cifar-10-python/cifar-10-batches-py")
    options = "--nr_resnet 1 --nr_filters 4 --nr_logistic_mix 2 --batch_size 2 --init_batch_size 2 --nr_gpu 1"
    return Program(f"train.py --data_dir made --save_dir made {options}", steps=3)


@repository("igul222/improved_wgan_training", "fa66c574a5")
def gradient_penalty() -> Program:
    return Program("gan_toy.py", steps=3)


@repository("pumpikano/tf-dann", "a30039944e")
def domain_adaptation() -> Program:
    return Program("Blobs-DANN.ipynb")


@repository("davidsandberg/facenet", "096ed770f1")
def face_net() -> Program:
    for person in "abc":
        toy.write_pictures(f"made/faces/{person}/{{}}.png", 4, 20, 20)
    options = "--model_def models.dummy --image_size 16 --batch_size 4 --embedding_size 4 --epoch_size 3 --random_flip"
    folders = "--data_dir made/faces --logs_base_dir made/logs --models_base_dir made/models"
    return Program(f"src/train_softmax.py {folders} {options} --optimizer ADAM --max_nrof_epochs 1", steps=6)


@repository("vanhuyz/CycleGAN-TensorFlow", "befe2f5703")
def cycle_gan_with_queues() -> Program:
    for fruit in "apple", "orange":
        names = toy.write_pictures(f"made/{fruit}{{}}.jpg", 3, 20, 20)
        examples = ({"image/file_name": [b""], "image/encoded_image": [Path(name).read_bytes()]} for name in names)
        toy.write_examples(f"data/tfrecords/{fruit}.tfrecords", examples)
    return Program("train.py --image_size 32 --ngf 2", steps=2)
